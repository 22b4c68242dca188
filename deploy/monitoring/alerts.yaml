# Scrape each group of daemons as one job, whose name starts with streamer.
groups:
  - name: streamer
    rules:
      - alert: StreamerAbsent
        expr: absent(up{job=~"streamer.*"} == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No daemon answers, so no posts are being scored.
          runbook: docs/deployment.md#streamerabsent

      - alert: StreamerDown
        expr: up{job=~"streamer.*"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."
          runbook: docs/deployment.md#streamerdown

      - alert: StreamerRestarting
        expr: changes(process_start_time_seconds{job=~"streamer.*"}[30m]) >= 3
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} has restarted {{ $value }} times in 30 minutes."
          runbook: docs/deployment.md#streamerrestarting

      - alert: StreamerNotReady
        expr: streamer_ready == 0
        for: 15m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} has not been ready for 15 minutes."
          runbook: docs/deployment.md#streamernotready

      - alert: StreamerReconnecting
        expr: increase(streamer_reconnects_total[10m]) > 3
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps losing its connection or its transaction."
          runbook: docs/deployment.md#streamerreconnecting

      - alert: StreamerBehind
        expr: max by (job) (streamer_oldest_waiting_seconds) > 60
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The oldest post has waited {{ $value | humanizeDuration }}."
          runbook: docs/deployment.md#streamerbehind

      - alert: StreamerLostPosts
        # A loss is often found at a start, before the first scrape, so that the counter is never seen to rise.
        expr: >-
          increase(streamer_lost_offsets_total[1h]) > 0
          or (streamer_lost_offsets_total > 0 unless last_over_time(streamer_lost_offsets_total[1h] offset 1h))
        labels: {severity: critical}
        annotations:
          summary: "Kafka deleted records of the {{ $labels.topic }} topic before they were read."
          runbook: docs/deployment.md#streamerlostposts

      - alert: StreamerUnreadableInput
        expr: >-
          sum by (job) (rate(streamer_records_total{outcome="dead_letter"}[15m]))
          / sum by (job) (rate(streamer_records_total[15m])) > 0.05
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the input cannot be read."
          runbook: docs/deployment.md#streamerunreadableinput

      - alert: StreamerScoringFailed
        # A post that kills the process is given up just after a start, perhaps before the first scrape.
        expr: >-
          increase(streamer_dead_letters_total{stage="score"}[1h]) > 0
          or (streamer_dead_letters_total{stage="score"} > 0
          unless last_over_time(streamer_dead_letters_total[1h] offset 1h))
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} gave up on an event that it could not score."
          runbook: docs/deployment.md#streamerscoringfailed

      - alert: StreamerNoInput
        expr: sum by (job) (rate(streamer_records_total[5m])) == 0
        for: 6h
        labels: {severity: info}
        annotations:
          summary: No record has arrived for 6 hours.
          runbook: docs/deployment.md#streamernoinput

      - alert: StreamerMixedModels
        expr: count by (job) (count by (job, model) (streamer_model_info)) > 1
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "The daemons run {{ $value }} different packs."
          runbook: docs/deployment.md#streamermixedmodels

      # Only where there are enough signals for a steady mean.
      - record: job_type:streamer_signal_score:mean1d
        expr: >-
          sum by (job, type) (increase(streamer_signal_score_sum[1d]))
          / (sum by (job, type) (increase(streamer_signal_score_count[1d])) >= 1000)

      - alert: StreamerScoreDrift
        expr: abs(job_type:streamer_signal_score:mean1d - job_type:streamer_signal_score:mean1d offset 1d) > 0.1
        for: 1h
        labels: {severity: info}
        annotations:
          summary: "The mean {{ $labels.type }} score has moved by over 0.1 in a day."
          runbook: docs/deployment.md#streamerscoredrift
