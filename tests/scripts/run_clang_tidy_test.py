"""Tests that the cache of run_clang_tidy.py never hides a finding."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import run_clang_tidy

CONFIGURATION = "{Checks: '-*,%s', WarningsAsErrors: '*', HeaderFilterRegex: '.*'}"
VALID_PROJECT = {
    ".clang-tidy": CONFIGURATION % "modernize-use-nullptr",
    "a.h": "typedef int Integer;\n#ifdef OLD\nint* old = 0;\n#endif\n",
    "a.cc": '#include "a.h"\n',
}


class RunClangTidyTest(unittest.TestCase):
    def setUp(self) -> None:
        self.cache_directory = self.enterContext(tempfile.TemporaryDirectory())
        self.assertEqual(self.check_new_checkout({}), (0, 1))

    def check_new_checkout(self, changed_files: dict[str, str], flag: str = "") -> tuple[int, int]:
        """Returns the exit code, and the number of files that were not in the cache."""
        with tempfile.TemporaryDirectory() as directory:
            root = Path(directory).resolve()
            for name, text in (VALID_PROJECT | changed_files).items():
                (root / name).write_text(text)
            entry = {"directory": str(root), "file": f"{root}/a.cc",
                     "command": f"c++ {flag} -c {root}/a.cc"}
            (root / "compile_commands.json").write_text(json.dumps([entry]))
            script = Path(run_clang_tidy.__file__).resolve()
            result = subprocess.run(
                [sys.executable, script, root, self.cache_directory, "-std=c++23", "a.cc"],
                cwd=root, stdout=subprocess.PIPE, text=True)
            return result.returncode, int(result.stdout.split()[1])

    def test_skips_unchanged_file_in_another_checkout(self) -> None:
        self.assertEqual(self.check_new_checkout({}), (0, 0))

    def test_reports_finding_in_changed_header_every_time(self) -> None:
        for _ in range(2):
            self.assertEqual(self.check_new_checkout({"a.h": "int* pointer = 0;\n"}), (1, 1))

    def test_reports_finding_of_changed_configuration(self) -> None:
        configuration = CONFIGURATION % "modernize-use-using"
        self.assertEqual(self.check_new_checkout({".clang-tidy": configuration}), (1, 1))

    def test_reports_finding_of_changed_command(self) -> None:
        self.assertEqual(self.check_new_checkout({}, "-DOLD"), (1, 1))
