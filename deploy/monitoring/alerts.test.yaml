# promtool test rules deploy/monitoring/alerts.test.yaml
rule_files: [alerts.yaml]

tests:
  - name: one daemon down is a warning, and all of them are critical
    interval: 1m
    input_series:
      - {series: 'up{job="streamer", instance="a"}', values: 1 0x30}
      - {series: 'up{job="streamer", instance="b"}', values: 1x10 0x20}
      - {series: 'up{job="other", instance="c"}', values: 1x30}
    alert_rule_test:
      - {eval_time: 4m, alertname: StreamerDown, exp_alerts: []}
      - eval_time: 10m
        alertname: StreamerDown
        exp_alerts:
          - exp_labels: {severity: warning, job: streamer, instance: a}
            exp_annotations:
              summary: a does not answer.
              runbook: docs/deployment.md#streamerdown
      - {eval_time: 14m, alertname: StreamerAbsent, exp_alerts: []}
      - eval_time: 17m
        alertname: StreamerAbsent
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations:
              summary: No daemon answers, so no posts are being scored.
              runbook: docs/deployment.md#streamerabsent

  - name: one restart is no crash loop
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="streamer", instance="a"}', values: 1x4 2x4 3x4 4x4}
      - {series: 'process_start_time_seconds{job="streamer", instance="b"}', values: 1x4 2x14}
    alert_rule_test:
      - {eval_time: 12m, alertname: StreamerRestarting, exp_alerts: []}
      - eval_time: 16m
        alertname: StreamerRestarting
        exp_alerts:
          - exp_labels: {severity: warning, job: streamer, instance: a}
            exp_annotations:
              summary: a has restarted 3 times in 30 minutes.
              runbook: docs/deployment.md#streamerrestarting

  - name: a restore of ten minutes is waited for
    interval: 1m
    input_series:
      - {series: 'streamer_ready{job="streamer", instance="a"}', values: 0x20}
      - {series: 'streamer_ready{job="streamer", instance="b"}', values: 0x10 1x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: StreamerNotReady, exp_alerts: []}
      - eval_time: 16m
        alertname: StreamerNotReady
        exp_alerts:
          - exp_labels: {severity: critical, job: streamer, instance: a}
            exp_annotations:
              summary: a has not been ready for 15 minutes.
              runbook: docs/deployment.md#streamernotready

  - name: a burst of reconnects at a broker's restart is let pass
    interval: 1m
    input_series:
      - {series: 'streamer_reconnects_total{job="streamer", instance="a"}', values: 0+1x30}
      - {series: 'streamer_reconnects_total{job="streamer", instance="b"}', values: 0 20x30}
    alert_rule_test:
      - {eval_time: 8m, alertname: StreamerReconnecting, exp_alerts: []}
      - eval_time: 25m
        alertname: StreamerReconnecting
        exp_alerts:
          - exp_labels: {severity: warning, job: streamer, instance: a}
            exp_annotations:
              summary: a keeps losing its connection or its transaction.
              runbook: docs/deployment.md#streamerreconnecting

  - name: the slowest daemon counts, once it has been behind for a while
    interval: 1m
    input_series:
      - {series: 'streamer_oldest_waiting_seconds{job="streamer", instance="a"}', values: 300x5 0 300x15}
      - {series: 'streamer_oldest_waiting_seconds{job="streamer", instance="b"}', values: 0x22}
    alert_rule_test:
      - {eval_time: 12m, alertname: StreamerBehind, exp_alerts: []}
      - eval_time: 18m
        alertname: StreamerBehind
        exp_alerts:
          - exp_labels: {severity: warning, job: streamer}
            exp_annotations:
              summary: The oldest post has waited 5m 0s.
              runbook: docs/deployment.md#streamerbehind

  - name: a loss fires for an hour, whether it came before the first scrape or after
    interval: 1m
    input_series:
      - {series: 'streamer_lost_offsets_total{job="streamer", instance="a", topic="posts"}', values: 7x99 9x30}
      - {series: 'streamer_lost_offsets_total{job="streamer", instance="a", topic="routed"}', values: 0x130}
    alert_rule_test:
      - eval_time: 1m
        alertname: StreamerLostPosts
        exp_alerts:
          - exp_labels: {severity: critical, job: streamer, instance: a, topic: posts}
            exp_annotations:
              summary: Kafka deleted records of the posts topic before they were read.
              runbook: docs/deployment.md#streamerlostposts
      - {eval_time: 90m, alertname: StreamerLostPosts, exp_alerts: []}
      - eval_time: 110m
        alertname: StreamerLostPosts
        exp_alerts:
          - exp_labels: {severity: critical, job: streamer, instance: a, topic: posts}
            exp_annotations:
              summary: Kafka deleted records of the posts topic before they were read.
              runbook: docs/deployment.md#streamerlostposts

  - name: a stray bad record is not a bad feed
    interval: 1m
    input_series:
      - {series: 'streamer_records_total{job="streamer", instance="a", outcome="routed"}', values: 0+100x60}
      - {series: 'streamer_records_total{job="streamer", instance="a", outcome="dead_letter"}', values: 0+1x20 120+100x39}
    alert_rule_test:
      - {eval_time: 20m, alertname: StreamerUnreadableInput, exp_alerts: []}
      - eval_time: 50m
        alertname: StreamerUnreadableInput
        exp_alerts:
          - exp_labels: {severity: warning, job: streamer}
            exp_annotations:
              summary: 50% of the input cannot be read.
              runbook: docs/deployment.md#streamerunreadableinput

  - name: a single failure to score fires, whether it came before the first scrape or after
    interval: 1m
    input_series:
      - {series: 'streamer_dead_letters_total{job="streamer", instance="a", stage="score"}', values: 1x99 2x30}
      - {series: 'streamer_dead_letters_total{job="streamer", instance="a", stage="read"}', values: 1+1x130}
    alert_rule_test:
      - eval_time: 1m
        alertname: StreamerScoringFailed
        exp_alerts:
          - exp_labels: {severity: warning, job: streamer, instance: a, stage: score}
            exp_annotations:
              summary: a gave up on an event that it could not score.
              runbook: docs/deployment.md#streamerscoringfailed
      - {eval_time: 90m, alertname: StreamerScoringFailed, exp_alerts: []}
      - eval_time: 110m
        alertname: StreamerScoringFailed
        exp_alerts:
          - exp_labels: {severity: warning, job: streamer, instance: a, stage: score}
            exp_annotations:
              summary: a gave up on an event that it could not score.
              runbook: docs/deployment.md#streamerscoringfailed

  - name: the input is silent only if no daemon gets any
    interval: 1m
    input_series:
      - {series: 'streamer_records_total{job="streamer", instance="a", outcome="routed"}', values: 5x450}
      - {series: 'streamer_records_total{job="streamer", instance="b", outcome="routed"}', values: 0+1x60 60x390}
    alert_rule_test:
      - {eval_time: 6h30m, alertname: StreamerNoInput, exp_alerts: []}
      - eval_time: 7h15m
        alertname: StreamerNoInput
        exp_alerts:
          - exp_labels: {severity: info, job: streamer}
            exp_annotations:
              summary: No record has arrived for 6 hours.
              runbook: docs/deployment.md#streamernoinput

  - name: two packs are let pass during an upgrade
    interval: 1m
    input_series:
      - {series: 'streamer_model_info{job="streamer", instance="a", model="old"}', values: 1x70}
      - {series: 'streamer_model_info{job="streamer", instance="b", model="new"}', values: 1x70}
      - {series: 'streamer_model_info{job="streamer", instance="c", model="new"}', values: 1x70}
    alert_rule_test:
      - {eval_time: 50m, alertname: StreamerMixedModels, exp_alerts: []}
      - eval_time: 65m
        alertname: StreamerMixedModels
        exp_alerts:
          - exp_labels: {severity: warning, job: streamer}
            exp_annotations:
              summary: The daemons run 2 different packs.
              runbook: docs/deployment.md#streamermixedmodels

  - name: drift needs a moved mean and enough signals
    interval: 1h
    input_series:
      - {series: 'streamer_signal_score_count{job="streamer", instance="a", type="claim"}', values: 0+100x48}
      - {series: 'streamer_signal_score_sum{job="streamer", instance="a", type="claim"}', values: 0+80x24 1970+50x23}
      - {series: 'streamer_signal_score_count{job="streamer", instance="a", type="stance"}', values: 0+100x48}
      - {series: 'streamer_signal_score_sum{job="streamer", instance="a", type="stance"}', values: 0+70x48}
      - {series: 'streamer_signal_score_count{job="streamer", instance="a", type="concession"}', values: 0+10x48}
      - {series: 'streamer_signal_score_sum{job="streamer", instance="a", type="concession"}', values: 0+8x24 197+5x23}
    alert_rule_test:
      - {eval_time: 24h, alertname: StreamerScoreDrift, exp_alerts: []}
      - eval_time: 48h
        alertname: StreamerScoreDrift
        exp_alerts:
          - exp_labels: {severity: info, job: streamer, type: claim}
            exp_annotations:
              summary: The mean claim score has moved by over 0.1 in a day.
              runbook: docs/deployment.md#streamerscoredrift
