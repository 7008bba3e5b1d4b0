# shellcheck shell=bash
# Builds the image, and runs the deployments' own command lines in it.

build_image() {
  local release=${DEBIAN_RELEASE:-bookworm} base mirror empty
  local micromamba=localhost/bridgerec-micromamba
  base=localhost/bridgerec-base:$release
  image=localhost/bridgerec:$release
  if ! buildah inspect --type image "$base" >/dev/null 2>&1; then
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Created-By: Packages' | sed -n 1p)
    mmdebstrap --quiet --mode=root --variant=apt "$release" "$work/base.tar" ${mirror:+"$mirror"}
    empty=$(buildah from scratch)
    buildah add -q "$empty" "$work/base.tar" / >/dev/null
    buildah commit -q --rm "$empty" "$base" >/dev/null
  fi
  # In place of micromamba's published image, one with the program that is installed here.
  empty=$(buildah from scratch)
  buildah add -q "$empty" "$(realpath "$(command -v micromamba)")" /bin/micromamba >/dev/null
  buildah commit -q --rm --timestamp 0 "$empty" "$micromamba" >/dev/null
  echo "   building $image"
  buildah bud --layers --isolation chroot --pull-never --format docker \
    --build-arg BASE_IMAGE="$base" --build-arg MICROMAMBA_IMAGE="$micromamba" \
    -t "$image" . >"$work/build.log" 2>&1
  buildah inspect --type image "$image" | jq .Docker.config >"$work/image.json"
  container=$(buildah from --pull-never "$image")
}

# The command lines listen on every address at fixed ports, so they get a network of their own,
# with nothing in it but loopback.
run_isolated() { nsenter --net="/proc/$network/ns/net" "$@"; }

# Runs a command as the image's user, with the volumes in `mounts` and a read-only /tmp.
run_in_image() {
  run_isolated buildah run --isolation chroot --no-hosts -v "$work/hosts:/etc/hosts:ro" \
    -v "$work/empty:/tmp:ro" "${mounts[@]}" "$container" -- "$@"
}

# Sets `line` and `mounts` from a JSON object {args, mounts: [{name, path, read_only}]}.
parse_task() {
  mapfile -t line < <(jq -r --argjson task "$1" '.Entrypoint[], $task.args[]' "$work/image.json")
  mapfile -t mounts < <(jq -r --arg root "$work/volumes" \
    '.mounts[] | "--volume=\($root)/\(.name):\(.path):\(if .read_only then "ro" else "rw" end)"' <<<"$1")
}

prepare_service() {
  parse_task "$(jq --arg name "$1" '.services[$name] | {args: .command,
    mounts: [.volumes[]? | {name: .source, path: .target, read_only}]}' "$work/compose.json")"
}

prepare_pod() {
  parse_task "$(jq "$1"' | (.volumes | INDEX(.name)) as $volumes | .containers[0] | {args,
    mounts: [.volumeMounts[] | {path: .mountPath, read_only: .readOnly,
      name: ($volumes[.name] | .persistentVolumeClaim.claimName // .secret.secretName)}]}' \
    "$work/kubernetes.json")"
}

is_image_healthy() {
  local test mounts=()
  mapfile -t test < <(jq -r '.Healthcheck.Test[1:][]' "$work/image.json")
  run_in_image "${test[@]}"
}

# What the kubelet asks, for the probe of that name.
expect_probe() {
  local port service
  read -r port service < <(jq -r ".Deployment.spec.template.spec.containers[0].$1Probe.grpc
    | \"\(.port) \(.service)\"" "$work/kubernetes.json")
  run_isolated grpcurl -plaintext -d "{\"service\": \"$service\"}" "127.0.0.1:$port" \
    grpc.health.v1.Health/Check | is_json_true ".status == \"$2\""
}

serves_recommendations() {
  run_isolated grpcurl -plaintext "$@" -d '{"target_domain": "music", "user_id": "customer-1"}' \
    127.0.0.1:50051 bridgerec.v1.RecommendationService/Recommend 2>"$work/grpcurl.log" |
    is_json_true '.basis == "BASIS_PERSONALIZED" and (.items | length > 0)'
}

# Sends SIGTERM to the server that was started last.
terminate_server() {
  local pid
  for pid in $(list_descendants "${started_pids[-1]}"); do
    [[ $(ps -o comm= -p "$pid") != bridgerec ]] || kill -TERM "$pid"
  done
}

has_exited() { ! kill -0 "$1"; }

wait_for_clean_exit() {
  wait_until "the server to stop" has_exited "${started_pids[-1]}"
  wait "${started_pids[-1]}" || fail "the server did not stop cleanly"
  unset 'started_pids[-1]'
}

run_compose_lines() {
  local service
  # Twice, as a second `up` does.
  for service in sample trainer sample trainer; do
    prepare_service "$service"
    run_in_image "${line[@]}" >"$work/$service.log" 2>&1
  done
  prepare_service server
  start_process compose-server run_in_image "${line[@]}"
  wait_until "the image's health check" is_image_healthy
  serves_recommendations || fail "the compose server gives no recommendations"
  for service in customers visitors; do
    prepare_service "$service"
    run_in_image "${line[@]}" >"$work/$service.log" 2>&1
  done
  terminate_server
  wait_for_clean_exit
}

run_kubernetes_lines() {
  local secret=$work/volumes/bridgerec-tokens bearer
  openssl rand -hex 16 >"$secret/tokens"
  openssl rand -hex 16 >"$secret/admin-tokens"
  chown "0:$(jq .Deployment.spec.template.spec.securityContext.fsGroup "$work/kubernetes.json")" "$secret"/*
  chmod 0440 "$secret"/*
  bearer=(-H "authorization: Bearer $(<"$secret/tokens")")
  cp -p "$work"/volumes/shop/*.csv "$work/volumes/bridgerec-events"

  prepare_pod .Deployment.spec.template.spec
  start_process pod run_in_image "${line[@]}"
  wait_until "the startup probe" expect_probe startup SERVING
  expect_probe liveness SERVING || fail "an empty store fails the liveness probe"
  expect_probe readiness NOT_SERVING || fail "an empty store passes the readiness probe"
  ! is_image_healthy 2>/dev/null || fail "an empty store passes the image's health check"

  prepare_pod .CronJob.spec.jobTemplate.spec.template.spec
  run_in_image "${line[@]}" >"$work/cronjob.log" 2>&1
  wait_until "the readiness probe" expect_probe readiness SERVING
  serves_recommendations "${bearer[@]}" || fail "the pod gives no recommendations"
  if serves_recommendations || ! grep -q Unauthenticated "$work/grpcurl.log"; then
    fail "the pod does not ask for a token"
  fi

  local deadline
  deadline=$((SECONDS + $(jq .Deployment.spec.template.spec.terminationGracePeriodSeconds "$work/kubernetes.json")))
  terminate_server
  wait_until "the pod to drain" expect_probe readiness NOT_SERVING
  serves_recommendations "${bearer[@]}" || fail "the pod does not answer while it drains"
  wait_for_clean_exit
  ((SECONDS < deadline)) || fail "the pod outlived its grace period"
}

check_image() {
  local image network user line mounts=()
  build_image
  start_process network unshare --net sh -c 'ip link set lo up && echo up && exec sleep infinity'
  network=${started_pids[-1]}
  wait_until "a network namespace" grep -qx up "$work/network.log"
  echo "127.0.0.1 localhost server" >"$work/hosts"
  mkdir "$work/empty"

  user=$(run_in_image id -u):$(run_in_image id -g)
  [[ $user != 0:* ]] || fail "the image runs as root"
  [[ $(run_in_image stat -c %u:%g /store /data | uniq) == "$user" ]] ||
    fail "the image's user would not own new volumes"
  expect_json "pods run as the image's user and group" "$work/kubernetes.json" \
    "[.. | select(.runAsUser?) | \"\(.runAsUser):\(.runAsGroup)\", \"\(.runAsUser):\(.fsGroup)\"]
     | unique == [\"$user\"]"
  install -d -o "${user%:*}" -g "${user#*:}" "$work"/volumes/{shop,store,bridgerec-{events,store,tokens}}

  mapfile -t line < <(jq -r '.Entrypoint[], .Cmd[]' "$work/image.json")
  if run_in_image timeout 10 "${line[@]}" >"$work/default.log" 2>&1 ||
    ! grep -q -- --token-file "$work/default.log"; then
    fail "the image's default command does not ask for credentials"
  fi
  run_compose_lines
  run_kubernetes_lines
}
