# Prometheus alert rules. docs/operations.md says what to do about each.
# They expect the servers to be scraped as job "wordle-golf".
groups:
  - name: wordle-golf
    rules:
      - alert: WordleGolfDown
        expr: absent(up{job="wordle-golf"} == 1)
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No server answers. Slack stops retrying an event after about 6 minutes.

      - alert: WordleGolfDatabaseDown
        expr: wordle_golf_database_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: A server cannot reach Postgres.

      - alert: WordleGolfDatabaseUnwritable
        expr: wordle_golf_database_writable == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: Postgres's disk is full, or the server's role may not write.

      - alert: WordleGolfSocketDown
        expr: max(wordle_golf_socket_up) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No server holds a Socket Mode connection, so the bot hears nothing.

      - alert: WordleGolfEventsFailing
        expr: >
          sum(rate(wordle_golf_requests_total{route=~"/slack/events|socket", status=~"5.."}[10m]))
          / sum(rate(wordle_golf_requests_total{route=~"/slack/events|socket"}[10m])) > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Over 5% of Slack's requests get a server error.

      # Anyone can send a bad signature, so this needs the good ones to be missing too.
      - alert: WordleGolfSignaturesRefused
        expr: >
          sum(increase(wordle_golf_requests_total{route="/slack/events", status="401"}[30m])) > 0
          unless
          sum(increase(wordle_golf_requests_total{route="/slack/events", status="200"}[30m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Every request to /slack/events fails the signature check.

      - alert: WordleGolfAnswersSlow
        expr: >
          histogram_quantile(0.99, sum by (le)
          (rate(wordle_golf_answer_seconds_bucket{route=~"/slack/events|socket"}[10m]))) > 1
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: One answer in a hundred takes over 1 s. Slack allows 3 s.

      - alert: WordleGolfTicksStopped
        expr: min(wordle_golf_last_tick_age_seconds) > 900
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No tick for 15 minutes, so no standings or results are posted.

      - alert: WordleGolfTickFailing
        expr: sum by (part) (increase(wordle_golf_tick_put_off_total[1h])) > 2
        labels: {severity: warning}
        annotations:
          summary: A channel or a sweep keeps failing in the tick. The log names it.

      - alert: WordleGolfOutboxStuck
        expr: max(wordle_golf_outbox_age_seconds) > 900
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: Work for Slack has made no progress for 15 minutes.

      # Rate limits are left out: history reads can meet one every minute.
      - alert: WordleGolfSlackFailing
        expr: >
          sum(rate(wordle_golf_slack_calls_total{result=~"unreached|busy|in_doubt"}[10m]))
          / sum(rate(wordle_golf_slack_calls_total[10m])) > 0.25
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Over a quarter of the calls to Slack fail.

      - alert: WordleGolfTokenRefused
        expr: max(wordle_golf_channels_without_token) > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: Slack refuses a bot token, and its channels are silent.

      - alert: WordleGolfWorkGivenUp
        expr: sum by (kind) (increase(wordle_golf_jobs_abandoned_total{kind=~"post|check"}[1h])) > 0
        labels: {severity: warning}
        annotations:
          summary: A post or a nightly check was given up. The log has the reason.
