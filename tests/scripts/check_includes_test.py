"""Tests that check_includes.py reports each kind of violation."""

import tempfile
import unittest
from pathlib import Path

from check_includes import find_violations

# The columns are target, directory, files, libraries and public libraries.
LINK_GRAPH = ("model\tcore/model\tmodel.h\t\t\n"
              "serving\tcore/serving\tapi.h api.cc\tmodel\t$<LINK_ONLY:model>\n"
              "server\tserver\tserver.cc\tserving\t$<LINK_ONLY:serving>\n")
VALID_PROJECT = {
    "link_graph.tsv": LINK_GRAPH,
    "core/model/model.h": "#include <vector>\n",
    "core/serving/api.h": "",
    "core/serving/api.cc": '#include "core/serving/api.h"\n#include "core/model/model.h"\n',
    "server/server.cc": '#include "core/serving/api.h"\n',
}


def check_project(changed_files: dict[str, str]) -> str:
    """Returns the violations of VALID_PROJECT with `changed_files` added or replaced."""
    with tempfile.TemporaryDirectory() as directory:
        root = Path(directory)
        for name, text in (VALID_PROJECT | changed_files).items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
        return "\n".join(find_violations(root, root / "link_graph.tsv"))


class CheckIncludesTest(unittest.TestCase):
    def test_accepts_valid_project(self) -> None:
        self.assertEqual(check_project({}), "")

    def test_reports_unlisted_file(self) -> None:
        self.assertIn("core/model/new.cc: the CMakeLists", check_project({"core/model/new.cc": ""}))

    def test_reports_include_without_link(self) -> None:
        violations = check_project({"core/model/model.h": '#include "core/serving/api.h"\n'})
        self.assertRegex(violations, "model lacks .* serving")

    def test_reports_link_without_include(self) -> None:
        self.assertIn("links serving, but includes none", check_project({"server/server.cc": ""}))

    def test_reports_link_to_later_library(self) -> None:
        reversed_graph = "".join(reversed(LINK_GRAPH.splitlines(keepends=True)))
        self.assertIn("defined later", check_project({"link_graph.tsv": reversed_graph}))

    def test_reports_model_reached_through_another_header(self) -> None:
        violations = check_project({"core/serving/api.h": '#include "core/model/model.h"\n'})
        self.assertIn("serving lacks PUBLIC model", violations)
        self.assertIn("server/server.cc -> core/serving/api.h -> core/model/model.h", violations)

    def test_reports_grpc_in_core(self) -> None:
        violations = check_project({"core/model/model.h": "#include <grpcpp/grpcpp.h>\n"})
        self.assertIn("only the gRPC adapter", violations)

    def test_reports_flag_in_core(self) -> None:
        self.assertIn("flag --force", check_project({"core/model/model.h": 'F("see --force");'}))
        self.assertIn("flag --keep", check_project({"core/model/model.h": 'F("--keep: too low");'}))
