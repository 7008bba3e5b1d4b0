# One job is one fleet on one store. A counter's series appears with its first call, so a share is
# absent, not zero, until then. Shares also need some traffic: one call in two proves nothing.
groups:
  - name: bridgerec-calls
    rules:
      - record: job:bridgerec_requests:rate5m
        expr: sum by (job) (rate(bridgerec_requests_total[5m]))

      - alert: BridgerecErrors
        expr: |
          sum by (job) (rate(bridgerec_requests_total{code=~"UNKNOWN|INTERNAL|UNAVAILABLE|DATA_LOSS|DEADLINE_EXCEEDED"}[5m]))
            / (job:bridgerec_requests:rate5m > 0.1) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls fail in the server."

      - alert: BridgerecShedding
        expr: |
          sum by (job) (rate(bridgerec_requests_total{code="RESOURCE_EXHAUSTED"}[5m]))
            / (job:bridgerec_requests:rate5m > 0.1) > 0.01
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls are shed. Add replicas."

      - alert: BridgerecCallsRejected
        expr: |
          sum by (job) (rate(bridgerec_requests_total{code=~"UNAUTHENTICATED|INVALID_ARGUMENT|NOT_FOUND|FAILED_PRECONDITION"}[5m]))
            / (job:bridgerec_requests:rate5m > 0.1) > 0.05
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of calls have a bad token or request."

      - alert: BridgerecSlow
        expr: |
          histogram_quantile(0.99, sum by (job, method, le) (
            rate(bridgerec_request_duration_seconds_bucket{method!="BatchRecommend"}[5m]))) > 0.025
          and sum by (job, method) (rate(bridgerec_request_duration_seconds_count[5m])) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The 99th percentile of {{ $labels.method }} is above 25 ms."

      # Best sellers that were asked for, as by a control group, are no fallback.
      - record: job_target:bridgerec_fallbacks:ratio_rate15m
        expr: |
          sum by (job, target) (rate(bridgerec_answers_total{basis="popular"}[15m]))
            / (sum by (job, target) (rate(bridgerec_answers_total{basis!="best_sellers"}[15m])) > 0.1)

      # Retailers differ in their share of unknown users, so the baseline is the day before. Until
      # there is one, 30% counts as usual.
      - alert: BridgerecFallbackSurge
        expr: |
          job_target:bridgerec_fallbacks:ratio_rate15m > 0.2 + (
            avg_over_time(job_target:bridgerec_fallbacks:ratio_rate15m[1d] offset 1h)
            or 0.3 + 0 * job_target:bridgerec_fallbacks:ratio_rate15m)
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of answers for {{ $labels.target }} fall back to best sellers."

  # A pinned server keeps an old or different version on purpose.
  - name: bridgerec-models
    rules:
      - alert: BridgerecModelStale
        expr: |
          max by (job) (bridgerec_model_age_seconds unless on (job, instance) bridgerec_model_pinned == 1)
            > 2 * 86400
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The model is over two days old. Training fails or is refused, or a rollback holds.

      - alert: BridgerecDataStale
        expr: |
          max by (job) (bridgerec_newest_event_age_seconds unless on (job, instance) bridgerec_model_pinned == 1)
            > 3 * 86400
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The model's newest event is over three days old. Is the export still running?

      - alert: BridgerecVersionsDiffer
        expr: |
          count by (job) (count by (job, version) (
            bridgerec_model_info unless on (job, instance) bridgerec_model_pinned == 1)) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "Replicas serve {{ $value }} different versions."

  - name: bridgerec-replicas
    rules:
      - alert: BridgerecNoReplicaReady
        expr: absent(bridgerec_ready{job="bridgerec"} == 1)
        for: 2m
        labels: {severity: critical, job: bridgerec}
        annotations:
          summary: No replica is serving a model.

      - alert: BridgerecReplicaDown
        expr: up{job="bridgerec"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."

      - alert: BridgerecReplicaNotReady
        expr: bridgerec_ready == 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has no model."

      # Waiting on an empty store counts as failing to load, and is BridgerecReplicaNotReady's.
      - alert: BridgerecReloadFailed
        expr: |
          sum by (job, instance) (increase(bridgerec_reloads_total{result="failed"}[15m])) > 0
          and on (job, instance) min_over_time(bridgerec_ready[15m]) == 1
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} failed to load from the store. Its log says why."

      - alert: BridgerecStoreProblem
        expr: bridgerec_store_problem == 1 and on (job, instance) bridgerec_ready == 1
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot follow the store, and serves what it last loaded."

      - alert: BridgerecCredentialsProblem
        expr: bridgerec_credentials_problem == 1
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} cannot use its token or certificate files, and keeps the old ones."
