"""Runs clang-tidy on the source files whose inputs have not passed it before.

Usage: run_clang_tidy.py BUILD_DIRECTORY CACHE_DIRECTORY GCC_FLAG FILE..., from the project's root.
A file's key covers clang-tidy's version and configuration, the compile command, and the contents of
every file that it includes. Only a pass is cached. Exits with 1 if any file has a finding.
"""

import hashlib
import json
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

CLANG_TIDY = "clang-tidy-22"
CLANG_SCAN_DEPS = "clang-scan-deps-22"
MAX_UNUSED_SECONDS = 30 * 24 * 3600


def write_database(build_directory: Path, gcc_flag: str, files: list[Path]) -> dict[Path, str]:
    """Writes lint/compile_commands.json for `files` under Clang, and returns each one's command.

    Clang cannot read GCC's precompiled headers, and omitting them reveals missing includes.
    """
    database = json.loads((build_directory / "compile_commands.json").read_text())
    entries_by_file = {Path(entry["file"]): entry for entry in database}
    entries = [entries_by_file[file] for file in files]
    for entry in entries:
        arguments = re.sub(r" -include \S*cmake_pch\.hxx", "", entry["command"]).split(" ", 1)[1]
        entry["command"] = f"clang++-22 {gcc_flag} {arguments}"
    (build_directory / "lint").mkdir(exist_ok=True)
    (build_directory / "lint/compile_commands.json").write_text(json.dumps(entries))
    return {Path(entry["file"]): entry["command"] for entry in entries}


def scan_dependencies(database: Path) -> dict[Path, list[str]]:
    """Returns every file that each source file of `database` reads, itself included."""
    output = subprocess.check_output(
        [CLANG_SCAN_DEPS, f"--compilation-database={database}", "--format=experimental-full"])
    return {Path(command["input-file"]): command["file-deps"]
            for unit in json.loads(output)["translation-units"] for command in unit["commands"]}


@cache
def hash_file(path: str) -> str:
    """Returns the SHA-256 of the contents of `path`."""
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()


def compute_key(configuration: str, command: str, dependencies: list[str]) -> str:
    """Returns the cache key of one source file. It is the same in every checkout."""
    lines = [configuration, command, *(f"{path} {hash_file(path)}" for path in dependencies)]
    return hashlib.sha256("\n".join(lines).replace(str(Path.cwd()), "").encode()).hexdigest()


def check_file(file: Path, database_directory: Path, dependencies: list[str], marker: Path) -> bool:
    """Runs clang-tidy on `file`, and prints any findings.

    Creates `marker` if it passes, unless one of `dependencies` has changed since it was hashed.
    """
    result = subprocess.run([CLANG_TIDY, "-p", database_directory, "--quiet", file],
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if result.returncode != 0:
        print(result.stdout, flush=True)
    elif all(hash_file.__wrapped__(path) == hash_file(path) for path in dependencies):
        marker.touch()
    return result.returncode == 0


def check_files(build_directory: Path, cache_directory: Path, gcc_flag: str,
                files: list[Path]) -> bool:
    """Returns true if all `files` pass. Deletes cache entries that have been unused for 30 days."""
    database_directory = build_directory / "lint"
    commands = write_database(build_directory, gcc_flag, files)
    dependencies = scan_dependencies(database_directory / "compile_commands.json")
    version = subprocess.check_output([CLANG_TIDY, "--version"], text=True)

    cache_directory.mkdir(parents=True, exist_ok=True)
    pending = {}
    for file in files:
        configuration_files = (directory / ".clang-tidy" for directory in file.parents)
        configuration = "".join(path.read_text() for path in configuration_files if path.exists())
        key = compute_key(version + configuration, commands[file], dependencies[file])
        if (cache_directory / key).exists():
            (cache_directory / key).touch()
        else:
            pending[file] = cache_directory / key
    for marker in cache_directory.iterdir():
        if marker.stat().st_mtime < time.time() - MAX_UNUSED_SECONDS:
            marker.unlink(missing_ok=True)

    print(f"clang-tidy: {len(pending)} of {len(files)} files to check", flush=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = [pool.submit(check_file, file, database_directory, dependencies[file], marker)
                   for file, marker in pending.items()]
    return all(result.result() for result in results)


if __name__ == "__main__":
    source_files = [Path(argument).absolute() for argument in sys.argv[4:]]
    sys.exit(not check_files(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], source_files))
