# shellcheck shell=bash
# Finds GCC 16 and CMake 4.4, which are newer than Debian's.

toolchain=$PWD/build/toolchain
PATH=$toolchain/bin:$PATH

# Succeeds if version $2 is at least version $1.
is_version_at_least() { printf '%s\n' "$1" "$2" | sort --check=quiet --version-sort; }

has_toolchain() {
  is_version_at_least 16 "$("${CXX:-c++}" -dumpfullversion 2>/dev/null)" &&
    is_version_at_least 4.4 "$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p')"
}

# Where the machine has older ones, micromamba puts these in build/toolchain.
use_toolchain() {
  ! has_toolchain || return 0
  if ! command -v micromamba >/dev/null; then
    echo "This needs GCC 16 and CMake 4.4 on PATH, or else micromamba, to fetch them into build/." >&2
    return 1
  fi
  echo "Installing GCC 16 and CMake 4.4 in build/toolchain" >&2
  local machine name
  machine=$(uname -m)
  # In separate prefixes, so that the compiler finds Debian's libraries and not CMake's.
  micromamba create -q -y -p "$toolchain/gcc" -c conda-forge "gxx_impl_linux-${machine#x86_}=16" &&
    micromamba create -q -y -p "$toolchain/cmake" -c conda-forge cmake=4.4 || return
  # This file would write the toolchain's path into every program, installed ones too.
  rm -f "$toolchain"/gcc/lib/gcc/*/*/specs
  mkdir -p "$toolchain/bin"
  ln -sf "$toolchain"/cmake/bin/{cmake,cpack,ctest} "$toolchain/bin"
  # By default this compiler builds against its own copy of the C library.
  for name in cc c++; do
    printf '#!/bin/sh\nexec "%s" --sysroot=/ -B%s -idirafter %s "$@"\n' \
      "$toolchain/gcc/bin/$machine-conda-linux-gnu-$name" /usr/{lib,include}/"$machine-linux-gnu" \
      >"$toolchain/bin/$name"
    chmod +x "$toolchain/bin/$name"
  done
  hash -r
}

# Prints the flag that gives Clang this GCC's standard library.
get_clang_gcc_flag() { echo "--gcc-install-dir=$(dirname "$("${CXX:-c++}" -print-libgcc-file-name)")"; }
