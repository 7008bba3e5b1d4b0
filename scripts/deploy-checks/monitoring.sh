# shellcheck shell=bash
# The alert rules and the dashboard, against a real Prometheus and server.

check_rules() {
  promtool check config deploy/prometheus/prometheus.yml >"$work/promtool.log"
  promtool check rules --lint-fatal deploy/prometheus/alerts.yml >"$work/promtool.log"
  promtool test rules deploy/prometheus/alerts_test.yml >"$work/promtool.log"
  local alert
  while read -r alert; do
    grep -q -- "- alertname: $alert\$" deploy/prometheus/alerts_test.yml ||
      fail "no test shows $alert firing"
    grep -q "{alertname: $alert,.*exp_alerts: \[\]" deploy/prometheus/alerts_test.yml ||
      fail "no test shows $alert staying inactive"
    grep -q "\`$alert\`" docs/deployment.md || fail "docs/deployment.md does not list $alert"
  done < <(sed -n 's/^ *- alert: //p' deploy/prometheus/alerts.yml)
}

query_api() { curl -sS --fail-with-body --noproxy '*' --max-time 10 "http://$prometheus/api/v1/$1" "${@:2}"; }

has_data() {
  query_api query --data-urlencode "query=$1" | tee "$work/query.log" |
    is_json_true '.data.result | length > 0 and all(.value[1] | test("NaN|Inf") | not)'
}

check_monitoring() {
  [[ -x $program || -n ${BRIDGEREC_PROGRAM:-} ]] || build_targets bridgerec
  local dataset=$work/dataset prometheus address metrics query name
  "$program" sample --out "$dataset" >"$work/sample.log" 2>&1
  "$program" train --domain "movies=$dataset/movies.csv" --domain "music=$dataset/music.csv" \
    --target music --store "$work/store" >"$work/train.log" 2>&1
  start_process server "$program" serve --store "$work/store" --json \
    --listen 127.0.0.1:0 --metrics-listen 127.0.0.1:0
  wait_until "the server" grep -q '^{"address"' "$work/server.log"
  read -r address metrics < <(grep '^{"address"' "$work/server.log" |
    jq -r '"\(.address) \(.metrics_address)"')

  cp deploy/prometheus/alerts.yml "$work"
  sed "s/server:9464/$metrics/; s/_interval: .*/_interval: 1s/" deploy/prometheus/prometheus.yml \
    >"$work/prometheus.yml"
  prometheus=127.0.0.1:$(find_free_port)
  start_process prometheus prometheus --config.file="$work/prometheus.yml" \
    --storage.tsdb.path="$work/tsdb" --web.listen-address="$prometheus"
  wait_until "Prometheus to scrape the server" has_data 'up == 1'

  local load=("$program" load --server "$address" --target music --rate 200 --seconds 3 --timeout 10)
  "${load[@]}" --users "$dataset/movies.csv" >"$work/load.log" 2>&1
  "${load[@]}" --history movies:unknown >"$work/load.log" 2>&1

  jq -r '.. | .expr? // empty | gsub("\\$__rate_interval"; "1m") | gsub("\\$instance"; ".*")' \
    deploy/grafana/dashboard.json >"$work/queries"
  [[ -s $work/queries ]] || fail "the dashboard has no queries"
  while read -r query; do
    has_data "$query" || fail "no data for the dashboard's $query"
  done <"$work/queries"

  # A rule on a misspelled metric evaluates without error, and never fires.
  while read -r name; do
    wait_until "the metric $name, which a rule or the dashboard reads" has_data "$name"
  done < <(grep -Eoh '[a-z_:]*bridgerec_[a-z0-9_:]+' deploy/prometheus/alerts.yml \
    deploy/grafana/dashboard.json | sort -u)
  query_api rules | jq '[.data.groups[].rules[]]' >"$work/rules.json"
  expect_json "every rule evaluates" "$work/rules.json" 'length > 0 and all(.health == "ok")'
  expect_json "the sample's old events, and not its new model, raise an alert" "$work/rules.json" \
    'INDEX(.name) | .BridgerecDataStale.state == "pending" and .BridgerecModelStale.state == "inactive"'
  echo "   $(wc -l <"$work/queries") queries have data, $(jq length "$work/rules.json") rules evaluate"
}
