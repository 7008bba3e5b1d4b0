# shellcheck shell=bash
# Background processes, waiting and failing.

list_descendants() {
  local child
  for child in $(pgrep -P "$1"); do
    echo "$child"
    list_descendants "$child"
  done
}

# Runs a command in the background, with its output in NAME.log.
start_process() {
  "${@:2}" >"$work/$1.log" 2>&1 &
  started_pids+=($!)
}

stop_processes() {
  local pid descendant_pids
  for pid in "${started_pids[@]}"; do
    mapfile -t descendant_pids < <(list_descendants "$pid")
    { kill -KILL "$pid" "${descendant_pids[@]}" || true; wait "$pid" || true; } 2>/dev/null
  done
  started_pids=()
}

clean_up() {
  local status=$?
  ((status == 0)) || tail -v -n 8 "$work"/*.log >&2 2>/dev/null || true
  stop_processes
  [[ -z ${container:-} ]] || buildah rm "$container" >/dev/null
  rm -rf "$work"
  ((status == 0)) || echo "check-deploy: FAILED${failure:+: $failure}" >&2
}
trap clean_up EXIT

fail() {
  failure=$*
  exit 1
}

# Repeats a command until it succeeds, for up to a minute.
wait_until() {
  local deadline=$((SECONDS + 60))
  until "${@:2}" >"$work/wait_until.log" 2>&1; do
    ((SECONDS < deadline)) || fail "timed out waiting for $1"
    sleep 0.5
  done
}

# Whether a jq filter is true of standard input. Plain `jq -e` succeeds on empty input.
is_json_true() { [[ $(jq "$1") == true ]]; }

expect_json() { is_json_true "$3" <"$2" || fail "expected that $1"; }

# Below the range that the kernel hands out, and not in use.
find_free_port() {
  local port
  while port=$((20000 + RANDOM % 12000)); do
    grep -qs "$(printf ':%04X ' "$port")" /proc/net/tcp{,6} || break
  done
  echo "$port"
}
