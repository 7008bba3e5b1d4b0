# shellcheck shell=bash
# The compose file, and the Kubernetes objects against a real API server.

check_compose() {
  local config=$work/compose.json path
  LOAD_SECONDS=2 docker-compose -f deploy/compose/compose.yaml config --format json >"$config"
  expect_json "ports are published on loopback only" "$config" \
    '[.services[].ports[]?.host_ip] | unique == ["127.0.0.1"]'
  while read -r path; do
    [[ -e $path ]] || fail "compose.yaml names $path, which does not exist"
  done < <(jq -r '.services[] | (.volumes[]? | select(.type == "bind").source),
                                (.build // empty | "\(.context)/\(.dockerfile)")' "$config")
}

run_kubectl() {
  KUBECONFIG=/dev/null kubectl --server="https://127.0.0.1:$api_port" --token="$api_token" \
    --certificate-authority="$work/certificates/apiserver.crt" \
    --cache-dir="$work/kubectl" --warnings-as-errors "$@"
}

check_kubernetes() {
  local etcd peer api_port api_token objects=$work/kubernetes.json
  kustomize build deploy/kubernetes >"$work/kubernetes.yaml"

  etcd=http://127.0.0.1:$(find_free_port) peer=http://127.0.0.1:$(find_free_port) api_port=$(find_free_port)
  api_token=$(openssl rand -hex 16)
  echo "$api_token,check,check,system:masters" >"$work/users.csv"
  openssl genrsa -out "$work/accounts.key" 2048 2>"$work/openssl.log"
  start_process etcd etcd --data-dir="$work/etcd" --listen-client-urls="$etcd" \
    --advertise-client-urls="$etcd" --listen-peer-urls="$peer"
  start_process apiserver kube-apiserver --etcd-servers="$etcd" --bind-address=127.0.0.1 \
    --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --secure-port="$api_port" \
    --cert-dir="$work/certificates" --token-auth-file="$work/users.csv" --authorization-mode=RBAC \
    --service-cluster-ip-range=10.0.0.0/24 --service-account-issuer=check \
    --service-account-key-file="$work/accounts.key" \
    --service-account-signing-key-file="$work/accounts.key"
  wait_until "the API server" run_kubectl get --raw /readyz

  # A dry run needs the namespace, whose labels choose the pod security level.
  run_kubectl create -f deploy/kubernetes/namespace.yaml >/dev/null
  local submit=(run_kubectl apply --server-side --dry-run=server --validate=strict -o json -f)
  "${submit[@]}" "$work/kubernetes.yaml" | jq '.items | INDEX(.kind)' >"$objects"
  sed '/runAsNonRoot:/d' "$work/kubernetes.yaml" >"$work/lax.yaml"
  if "${submit[@]}" "$work/lax.yaml" >/dev/null 2>"$work/lax.log" ||
    ! grep -q 'PodSecurity "restricted' "$work/lax.log"; then
    fail "the namespace does not hold pods to the restricted level"
  fi

  # The API server does not look at how objects refer to each other.
  # shellcheck disable=SC2016
  expect_json "the Service and the disruption budget select servers and no trainer" "$objects" '
    def selects($pod): $pod.metadata.labels + . == $pod.metadata.labels;
    .Deployment.spec.template as $server | .CronJob.spec.jobTemplate.spec.template as $trainer
    | [.Service.spec.selector, .PodDisruptionBudget.spec.selector.matchLabels]
    | all(selects($server) and (selects($trainer) | not))'
  expect_json "the autoscaler names the Deployment" "$objects" \
    '.HorizontalPodAutoscaler.spec.scaleTargetRef.name == .Deployment.metadata.name'
  # shellcheck disable=SC2016
  expect_json "the scrape annotation names the metrics port" "$objects" '
    .Deployment.spec.template | .metadata.annotations["prometheus.io/port"] as $port
    | .spec.containers[0].args | any(. == "--metrics-listen=0.0.0.0:\($port)")'
}
