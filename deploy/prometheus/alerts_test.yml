# promtool test rules deploy/prometheus/alerts_test.yml
rule_files: [alerts.yml]
evaluation_interval: 1m

tests:
  - name: errors whose series appears late
    interval: 1m
    input_series:
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="OK"}'
        values: 0+900x40
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="INTERNAL"}'
        values: _x10 100+100x30
    alert_rule_test:
      - {alertname: BridgerecErrors, eval_time: 9m, exp_alerts: []}
      - {alertname: BridgerecShedding, eval_time: 9m, exp_alerts: []}
      - {alertname: BridgerecCallsRejected, eval_time: 9m, exp_alerts: []}
      - {alertname: BridgerecErrors, eval_time: 13m, exp_alerts: []}
      - alertname: BridgerecErrors
        eval_time: 30m
        exp_alerts:
          - exp_labels: {job: bridgerec, severity: critical}
            exp_annotations:
              summary: 10% of calls fail in the server.
      - {alertname: BridgerecShedding, eval_time: 30m, exp_alerts: []}
      - {alertname: BridgerecCallsRejected, eval_time: 30m, exp_alerts: []}

  - name: no call has ever succeeded
    interval: 1m
    input_series:
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="UNAVAILABLE"}'
        values: 0+60x20
    alert_rule_test:
      - alertname: BridgerecErrors
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: bridgerec, severity: critical}
            exp_annotations:
              summary: 100% of calls fail in the server.

  - name: shedding
    interval: 1m
    input_series:
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="OK"}'
        values: 0+800x20
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="RESOURCE_EXHAUSTED"}'
        values: 0+200x20
    alert_rule_test:
      - alertname: BridgerecShedding
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: bridgerec, severity: critical}
            exp_annotations:
              summary: 20% of calls are shed. Add replicas.
      - {alertname: BridgerecErrors, eval_time: 15m, exp_alerts: []}

  - name: a wrong token
    interval: 1m
    input_series:
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="OK"}'
        values: 0+500x20
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="UNAUTHENTICATED"}'
        values: 0+500x20
    alert_rule_test:
      - alertname: BridgerecCallsRejected
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: bridgerec, severity: warning}
            exp_annotations:
              summary: 50% of calls have a bad token or request.
      - {alertname: BridgerecErrors, eval_time: 15m, exp_alerts: []}

  - name: a few failures among many calls
    interval: 1m
    input_series:
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="OK"}'
        values: 0+1000x20
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="INTERNAL"}'
        values: 0+5x20
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="RESOURCE_EXHAUSTED"}'
        values: 0+5x20
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="INVALID_ARGUMENT"}'
        values: 0+5x20
    alert_rule_test:
      - {alertname: BridgerecErrors, eval_time: 15m, exp_alerts: []}
      - {alertname: BridgerecShedding, eval_time: 15m, exp_alerts: []}
      - {alertname: BridgerecCallsRejected, eval_time: 15m, exp_alerts: []}

  - name: too few calls to judge, then none
    interval: 1m
    input_series:
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="INTERNAL"}'
        values: 0+1x20 20x20
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="RESOURCE_EXHAUSTED"}'
        values: 0+1x20 20x20
      - series: 'bridgerec_requests_total{job="bridgerec", instance="a", code="INVALID_ARGUMENT"}'
        values: 0+1x20 20x20
    alert_rule_test:
      - {alertname: BridgerecErrors, eval_time: 15m, exp_alerts: []}
      - {alertname: BridgerecShedding, eval_time: 15m, exp_alerts: []}
      - {alertname: BridgerecCallsRejected, eval_time: 15m, exp_alerts: []}
      - {alertname: BridgerecErrors, eval_time: 40m, exp_alerts: []}
      - {alertname: BridgerecShedding, eval_time: 40m, exp_alerts: []}
      - {alertname: BridgerecCallsRejected, eval_time: 40m, exp_alerts: []}

  - name: slow, unlike a fast method, a batch and a rare method
    interval: 1m
    input_series:
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="Recommend", le="0.025"}'
        values: 0+950x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="Recommend", le="0.1"}'
        values: 0+1000x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="Recommend", le="+Inf"}'
        values: 0+1000x20
      - series: 'bridgerec_request_duration_seconds_count{job="bridgerec", instance="a", method="Recommend"}'
        values: 0+1000x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="Score", le="0.025"}'
        values: 0+995x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="Score", le="0.1"}'
        values: 0+1000x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="Score", le="+Inf"}'
        values: 0+1000x20
      - series: 'bridgerec_request_duration_seconds_count{job="bridgerec", instance="a", method="Score"}'
        values: 0+1000x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="BatchRecommend", le="0.025"}'
        values: 0+0x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="BatchRecommend", le="0.1"}'
        values: 0+1000x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="BatchRecommend", le="+Inf"}'
        values: 0+1000x20
      - series: 'bridgerec_request_duration_seconds_count{job="bridgerec", instance="a", method="BatchRecommend"}'
        values: 0+1000x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="SimilarItems", le="0.025"}'
        values: 0+0x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="SimilarItems", le="0.1"}'
        values: 0+1x20
      - series: 'bridgerec_request_duration_seconds_bucket{job="bridgerec", instance="a", method="SimilarItems", le="+Inf"}'
        values: 0+1x20
      - series: 'bridgerec_request_duration_seconds_count{job="bridgerec", instance="a", method="SimilarItems"}'
        values: 0+1x20
    alert_rule_test:
      - {alertname: BridgerecSlow, eval_time: 5m, exp_alerts: []}
      - alertname: BridgerecSlow
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: bridgerec, method: Recommend, severity: warning}
            exp_annotations:
              summary: The 99th percentile of Recommend is above 25 ms.

  - name: fallbacks rise from 10% to 40% in music, and are always 60% in books
    interval: 1m
    input_series:
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="music", basis="popular"}'
        values: 0+10x120 1240+40x60
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="music", basis="personalized"}'
        values: 0+90x120 10860+60x60
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="music", basis="best_sellers"}'
        values: 0+900x180
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="books", basis="popular"}'
        values: 0+60x180
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="books", basis="personalized"}'
        values: 0+40x180
    alert_rule_test:
      - {alertname: BridgerecFallbackSurge, eval_time: 115m, exp_alerts: []}
      - alertname: BridgerecFallbackSurge
        eval_time: 160m
        exp_alerts:
          - exp_labels: {job: bridgerec, target: music, severity: warning}
            exp_annotations:
              summary: 40% of answers for music fall back to best sellers.

  - name: fallbacks in the first hour, unlike a usual share and a rare target
    interval: 1m
    input_series:
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="music", basis="popular"}'
        values: 0+80x40
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="music", basis="personalized"}'
        values: 0+20x40
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="books", basis="popular"}'
        values: 0+40x40
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="books", basis="personalized"}'
        values: 0+60x40
      - series: 'bridgerec_answers_total{job="bridgerec", instance="a", target="garden", basis="popular"}'
        values: 0+1x40
    alert_rule_test:
      - alertname: BridgerecFallbackSurge
        eval_time: 30m
        exp_alerts:
          - exp_labels: {job: bridgerec, target: music, severity: warning}
            exp_annotations:
              summary: 80% of answers for music fall back to best sellers.

  - name: the model passes two days at 30m, beside an old canary
    interval: 1m
    input_series:
      - series: 'bridgerec_model_pinned{job="bridgerec", instance="a"}'
        values: 0x90
      - series: 'bridgerec_model_pinned{job="bridgerec", instance="canary"}'
        values: 1x90
      - series: 'bridgerec_model_age_seconds{job="bridgerec", instance="a"}'
        values: 171000+60x90
      - series: 'bridgerec_model_age_seconds{job="bridgerec", instance="canary"}'
        values: 900000x90
    alert_rule_test:
      - {alertname: BridgerecModelStale, eval_time: 29m, exp_alerts: []}
      - alertname: BridgerecModelStale
        eval_time: 50m
        exp_alerts:
          - exp_labels: {job: bridgerec, severity: warning}
            exp_annotations:
              summary: The model is over two days old. Training fails or is refused, or a rollback holds.

  - name: the newest event passes three days at 30m, beside an old canary
    interval: 1m
    input_series:
      - series: 'bridgerec_model_pinned{job="bridgerec", instance="a"}'
        values: 0x90
      - series: 'bridgerec_model_pinned{job="bridgerec", instance="canary"}'
        values: 1x90
      - series: 'bridgerec_newest_event_age_seconds{job="bridgerec", instance="a"}'
        values: 257400+60x90
      - series: 'bridgerec_newest_event_age_seconds{job="bridgerec", instance="canary"}'
        values: 900000x90
    alert_rule_test:
      - {alertname: BridgerecDataStale, eval_time: 29m, exp_alerts: []}
      - alertname: BridgerecDataStale
        eval_time: 50m
        exp_alerts:
          - exp_labels: {job: bridgerec, severity: warning}
            exp_annotations:
              summary: The model's newest event is over three days old. Is the export still running?

  - name: one replica is late for v2 and never takes v3, beside a canary
    interval: 1m
    input_series:
      - series: 'bridgerec_model_pinned{job="bridgerec", instance="a"}'
        values: 0x90
      - series: 'bridgerec_model_pinned{job="bridgerec", instance="canary"}'
        values: 1x90
      - series: 'bridgerec_model_pinned{job="bridgerec", instance="b"}'
        values: 0x90
      - series: 'bridgerec_model_info{job="bridgerec", instance="canary", version="v0"}'
        values: 1x90
      - series: 'bridgerec_model_info{job="bridgerec", instance="a", version="v1"}'
        values: 1x19 stale
      - series: 'bridgerec_model_info{job="bridgerec", instance="a", version="v2"}'
        values: _x20 1x29 stale
      - series: 'bridgerec_model_info{job="bridgerec", instance="a", version="v3"}'
        values: _x50 1x40
      - series: 'bridgerec_model_info{job="bridgerec", instance="b", version="v1"}'
        values: 1x24 stale
      - series: 'bridgerec_model_info{job="bridgerec", instance="b", version="v2"}'
        values: _x25 1x65
    alert_rule_test:
      - {alertname: BridgerecVersionsDiffer, eval_time: 19m, exp_alerts: []}
      - {alertname: BridgerecVersionsDiffer, eval_time: 24m, exp_alerts: []}
      - {alertname: BridgerecVersionsDiffer, eval_time: 45m, exp_alerts: []}
      - alertname: BridgerecVersionsDiffer
        eval_time: 70m
        exp_alerts:
          - exp_labels: {job: bridgerec, severity: warning}
            exp_annotations:
              summary: Replicas serve 2 different versions.

  - name: one replica goes down at 10m, and the other vanishes at 30m
    interval: 1m
    input_series:
      - series: 'up{job="bridgerec", instance="a"}'
        values: 1x9 0x30
      - series: 'bridgerec_ready{job="bridgerec", instance="a"}'
        values: 1x9 stale
      - series: 'up{job="bridgerec", instance="b"}'
        values: 1x29 stale
      - series: 'bridgerec_ready{job="bridgerec", instance="b"}'
        values: 1x29 stale
    alert_rule_test:
      - {alertname: BridgerecReplicaDown, eval_time: 12m, exp_alerts: []}
      - alertname: BridgerecReplicaDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: {job: bridgerec, instance: a, severity: warning}
            exp_annotations:
              summary: a cannot be scraped.
      - {alertname: BridgerecNoReplicaReady, eval_time: 20m, exp_alerts: []}
      - alertname: BridgerecNoReplicaReady
        eval_time: 35m
        exp_alerts:
          - exp_labels: {job: bridgerec, severity: critical}
            exp_annotations:
              summary: No replica is serving a model.

  - name: the store is empty for 20 minutes
    interval: 1m
    input_series:
      - series: 'bridgerec_ready{job="bridgerec", instance="a"}'
        values: 0x19 1x30
      - series: 'bridgerec_store_problem{job="bridgerec", instance="a"}'
        values: 1x19 0x30
      - series: 'bridgerec_reloads_total{job="bridgerec", instance="a", result="failed"}'
        values: 1+2x19 39x30
    alert_rule_test:
      - {alertname: BridgerecReplicaNotReady, eval_time: 5m, exp_alerts: []}
      - alertname: BridgerecReplicaNotReady
        eval_time: 18m
        exp_alerts:
          - exp_labels: {job: bridgerec, instance: a, severity: warning}
            exp_annotations:
              summary: a has no model.
      - alertname: BridgerecNoReplicaReady
        eval_time: 18m
        exp_alerts:
          - exp_labels: {job: bridgerec, severity: critical}
            exp_annotations:
              summary: No replica is serving a model.
      - {alertname: BridgerecStoreProblem, eval_time: 18m, exp_alerts: []}
      - {alertname: BridgerecReloadFailed, eval_time: 18m, exp_alerts: []}
      - {alertname: BridgerecReloadFailed, eval_time: 25m, exp_alerts: []}
      - {alertname: BridgerecReplicaNotReady, eval_time: 25m, exp_alerts: []}

  - name: a corrupt version is live from 20m to 40m
    interval: 1m
    input_series:
      - series: 'bridgerec_ready{job="bridgerec", instance="a"}'
        values: 1x70
      - series: 'bridgerec_store_problem{job="bridgerec", instance="a"}'
        values: 0x19 1x19 0x30
      - series: 'bridgerec_reloads_total{job="bridgerec", instance="a", result="failed"}'
        values: 0x19 2+2x19 40x30
      - series: 'bridgerec_reloads_total{job="bridgerec", instance="a", result="ok"}'
        values: 1+1x70
    alert_rule_test:
      - {alertname: BridgerecReloadFailed, eval_time: 19m, exp_alerts: []}
      - alertname: BridgerecReloadFailed
        eval_time: 22m
        exp_alerts:
          - exp_labels: {job: bridgerec, instance: a, severity: warning}
            exp_annotations:
              summary: a failed to load from the store. Its log says why.
      - {alertname: BridgerecStoreProblem, eval_time: 22m, exp_alerts: []}
      - alertname: BridgerecStoreProblem
        eval_time: 38m
        exp_alerts:
          - exp_labels: {job: bridgerec, instance: a, severity: critical}
            exp_annotations:
              summary: a cannot follow the store, and serves what it last loaded.
      - {alertname: BridgerecStoreProblem, eval_time: 60m, exp_alerts: []}
      - {alertname: BridgerecReloadFailed, eval_time: 60m, exp_alerts: []}

  - name: credentials are unusable for a moment, then for good
    interval: 1m
    input_series:
      - series: 'bridgerec_credentials_problem{job="bridgerec", instance="a"}'
        values: 0 1 1 0x6 1x10
    alert_rule_test:
      - {alertname: BridgerecCredentialsProblem, eval_time: 2m, exp_alerts: []}
      - {alertname: BridgerecCredentialsProblem, eval_time: 9m, exp_alerts: []}
      - alertname: BridgerecCredentialsProblem
        eval_time: 18m
        exp_alerts:
          - exp_labels: {job: bridgerec, instance: a, severity: critical}
            exp_annotations:
              summary: a cannot use its token or certificate files, and keeps the old ones.
