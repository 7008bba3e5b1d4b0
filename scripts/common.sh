# shellcheck shell=bash
# Shared by the scripts in this directory and by .ci/run. Moves to the project's root.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Outlives a checkout, so that a fresh clone reuses downloaded tools and lint results.
# shellcheck disable=SC2034 # The other scripts use it.
cache_directory=${XDG_CACHE_HOME:-$HOME/.cache}/bridgerec

run_as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "Installing them needs root, and there is no sudo. Install them as root, then run this again." >&2
    return 1
  fi
}

docker_advice="Or build the image, which needs only Docker: see docs/deployment.md."

# Installs whichever of the named Debian packages are missing. Elsewhere it only names them.
install_packages() {
  local package missing=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if ! grep -qsx ID=debian /etc/os-release; then
    printf '%s\n' "This is not Debian, so nothing is installed. It needs your system's equivalents of:" \
      "  ${missing[*]}" "$docker_advice" >&2
    return
  fi
  echo "Installing ${missing[*]}" >&2
  run_as_root apt-get update -qq
  run_as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# shellcheck source=scripts/toolchain.sh
source scripts/toolchain.sh

install_build_packages() {
  local packages
  use_toolchain || { echo "$docker_advice" >&2 && return 1; }
  mapfile -t packages < <(grep -v '^#' scripts/packages.txt)
  install_packages "${packages[@]}"
}

install_test_packages() { install_packages haproxy openssl python3-grpcio python3-protobuf; }

# Installs what the build needs, then builds the named targets (default: all) in build/.
build_targets() {
  install_build_packages
  if [[ ! -f build/build.ninja ]] && ! cmake --preset default --log-level=WARNING; then
    echo "Install what is named above, and run this again. $docker_advice" >&2
    return 1
  fi
  cmake --build --preset default --parallel "$(nproc)" --target "${@:-all}"
}
