"""Checks the sources' includes against the link graph that CMake wrote.

Usage: check_includes.py ROOT LINK_GRAPH_TSV. Prints the violations, and exits with 1 if any.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

SOURCE_ROOTS = ("cli", "client", "core", "server", "tests")
# Built as separate projects against an installation.
UNLISTED_DIRECTORIES = ("client/examples/",)
GENERATED_HEADER_TARGETS = (
    (r"bridgerec/v1/.*\.grpc\.pb\.h", "bridgerec_grpc"),
    (r"bridgerec/v1/store\.pb\.h", "bridgerec_store_proto"),
    (r"bridgerec/v1/.*\.pb\.h", "bridgerec_proto"),
    (r"grpc/health/v1/health\.pb\.h", "bridgerec_health_proto"),
)
GRPC_HEADERS = r"grpc(pp)?/|.*\.grpc\.pb\.h"
MODEL_HEADERS = r"core/(math|retrieval|features|model|train/nipt|train/baselines)/|Eigen/"
# A pattern for files, one for the headers that they must not reach even transitively, and why.
FORBIDDEN_HEADERS = (
    (r"core/|server/(?!grpc/|runtime/)", GRPC_HEADERS, "only the gRPC adapter uses gRPC"),
    (r"cli/|client/|server/", MODEL_HEADERS, "a change to the model must not recompile it"),
    (r"client/[^/]*$", r"core/", "the installed client depends on nothing in core/"),
)


@dataclass(frozen=True)
class Target:
    """One row of the link graph. `files` are relative to the project's root."""

    name: str
    directory: str
    files: frozenset[str]
    libraries: frozenset[str]
    public_libraries: frozenset[str]


def read_targets(link_graph: Path) -> list[Target]:
    """Returns the targets of `link_graph` in the order in which CMake defined them."""
    targets = []
    for line in link_graph.read_text().splitlines():
        name, directory, files, libraries, public_libraries = line.split("\t")
        paths = frozenset(f"{directory}/{file}" for file in files.split())
        targets.append(Target(name, directory, paths, frozenset(libraries.split()),
                              frozenset(public_libraries.split())))
    return targets


@cache
def read_includes(root: Path, file: str) -> list[str]:
    """Returns the headers that `file` includes directly, or none if it is not below `root`."""
    if not (root / file).is_file():
        return []
    return re.findall(r'^#include [<"](.+?)[>"]', (root / file).read_text(), re.MULTILINE)


def find_include_chain(root: Path, file: str, header_pattern: str) -> list[str] | None:
    """Returns a shortest chain of includes from `file` to a matching header, or None."""
    chains = [[file]]
    visited = {file}
    for chain in chains:
        for header in read_includes(root, chain[-1]):
            if re.match(header_pattern, header):
                return [*chain, header]
            if header not in visited:
                visited.add(header)
                chains.append([*chain, header])
    return None


def check_file_lists(root: Path, targets: list[Target]) -> Iterator[str]:
    """Yields each source file that no target in its own directory lists."""
    listed = {file for target in targets for file in target.files
              if str(PurePosixPath(file).parent) == target.directory}
    for source_root in SOURCE_ROOTS:
        for path in sorted((root / source_root).rglob("*")):
            file = path.relative_to(root).as_posix()
            is_source = path.suffix in (".cc", ".h") and not file.startswith(UNLISTED_DIRECTORIES)
            if is_source and file not in listed:
                yield f"{file}: the CMakeLists.txt of its directory does not list it"


def check_dependencies(root: Path, targets: list[Target]) -> Iterator[str]:
    """Yields each include without a link, each link without an include, and each upward link."""
    owners = {file: target.name for target in targets for file in target.files}
    order = {target.name: index for index, target in enumerate(targets)}
    for target in targets:
        included_libraries = set()
        for file in sorted(target.files):
            for header in read_includes(root, file):
                generated = (name for pattern, name in GENERATED_HEADER_TARGETS
                             if re.fullmatch(pattern, header))
                library = next(generated, owners.get(header))
                if library is None or header in target.files:
                    continue
                included_libraries.add(library)
                is_public = file.endswith(".h") and bool(target.public_libraries)
                if library not in (target.public_libraries if is_public else target.libraries):
                    scope = "PUBLIC" if is_public else "PRIVATE"
                    yield f"{file}: includes {header}, but {target.name} lacks {scope} {library}"
        for library in sorted(target.libraries & order.keys()):
            if library not in included_libraries:
                yield f"{target.directory}: {target.name} links {library}, but includes none of it"
            if order[library] > order[target.name]:
                yield f"{target.directory}: {target.name} links {library}, which is defined later"


def check_boundaries(root: Path, targets: list[Target]) -> Iterator[str]:
    """Yields each file that reaches a forbidden header, and each flag that core/ names."""
    for file in sorted({file for target in targets for file in target.files}):
        for file_pattern, header_pattern, reason in FORBIDDEN_HEADERS:
            if re.match(file_pattern, file):
                if chain := find_include_chain(root, file, header_pattern):
                    yield f"{' -> '.join(chain)}: {reason}"
        # The HTML report's CSS custom properties also begin with two hyphens.
        if file.startswith("core/") and not file.startswith("core/evaluation/report/"):
            flag_in_string = r'"[^"\n]*(?<![\w-])(--[a-z][a-z-]+)[^"\n]*"'
            for flag in re.findall(flag_in_string, (root / file).read_text()):
                yield f"{file}: names the command-line flag {flag}; attach a remedy instead"


def find_violations(root: Path, link_graph: Path) -> list[str]:
    """Returns a message for each violation in the project at `root`."""
    targets = read_targets(link_graph)
    return [*check_file_lists(root, targets), *check_dependencies(root, targets),
            *check_boundaries(root, targets)]


if __name__ == "__main__":
    sys.exit("\n".join(find_violations(Path(sys.argv[1]), Path(sys.argv[2]))) or 0)
