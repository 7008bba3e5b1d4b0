# shellcheck shell=bash
# Installs the tools, and skips a check whose tools are missing.

list_missing_tools() {
  local tool
  for tool in "$@"; do command -v "$tool" >/dev/null || echo "$tool"; done
}

install_tools() {
  install_packages curl jq openssl procps
  if $with_image; then install_packages buildah crun iproute2 mmdebstrap; fi
  mkdir -p "$tools"
  if [[ $(list_missing_tools prometheus promtool) ]]; then
    # Unpacked, because installing it would start a service. Debian 13 packs promtool separately.
    local package
    run_as_root apt-get update -qq
    for package in prometheus $(apt-cache pkgnames promtool | grep -x promtool); do
      (cd "$work" && apt-get download -qq "$package")
      dpkg-deb --extract "$work/$package"_*.deb "$tools/debian"
    done
  fi
  if [[ $(list_missing_tools docker-compose etcd grpcurl kube-apiserver kubectl kustomize) && ! $(list_missing_tools micromamba) ]]; then
    micromamba create -q -y -p "$tools/conda" -c conda-forge \
      docker-compose etcd grpcurl kubernetes-client kubernetes-server kustomize
  fi
}

# Runs check_NAME if the programs named after it are there.
run_check() {
  local missing_tools start_seconds=$SECONDS
  missing_tools=$(list_missing_tools "${@:2}" | xargs)
  if [[ $missing_tools ]]; then
    ! $with_image || fail "--image needs $missing_tools on PATH, or micromamba to install them"
    echo "SKIPPED $1: needs $missing_tools on PATH, or micromamba to install them"
    skipped_count=$((skipped_count + 1))
    return
  fi
  "check_$1"
  stop_processes
  rm -f "$work"/*.log
  echo "ok $1 ($((SECONDS - start_seconds)) s)"
}
