# For `promtool test rules`. Each case is quiet at first, and then fires one alert.
rule_files: [../../deploy/alerts.yml]
tests:
  - name: one replica may be down, but not all
    interval: 1m
    input_series:
      - series: 'up{job="wordle-golf",instance="a"}'
        values: 0x40
      - series: 'up{job="wordle-golf",instance="b"}'
        values: 1x30 0x10
    promql_expr_test:
      - expr: &Down count(ALERTS{alertname="WordleGolfDown", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: *Down
        eval_time: 35m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a short loss of Postgres is ridden out
    interval: 1m
    input_series:
      - series: 'wordle_golf_database_up'
        values: 1 0 1x28 0x10
    promql_expr_test:
      - expr: &DatabaseDown count(ALERTS{alertname="WordleGolfDatabaseDown", alertstate="firing"})
        eval_time: 2m
        exp_samples: []
      - expr: *DatabaseDown
        eval_time: 35m
        exp_samples: [{labels: '{}', value: 1}]

  - name: one socket is enough
    interval: 1m
    input_series:
      - series: 'wordle_golf_socket_up{instance="a"}'
        values: 0x40
      - series: 'wordle_golf_socket_up{instance="b"}'
        values: 1x30 0x10
    promql_expr_test:
      - expr: &SocketDown count(ALERTS{alertname="WordleGolfSocketDown", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: *SocketDown
        eval_time: 35m
        exp_samples: [{labels: '{}', value: 1}]

  - name: one event in a hundred may fail
    interval: 1m
    input_series:
      - series: 'wordle_golf_requests_total{route="/slack/events",status="200"}'
        values: 0+99x60
      - series: 'wordle_golf_requests_total{route="/slack/events",status="503"}'
        values: 0+1x30 60+30x29
    promql_expr_test:
      - expr: &EventsFailing count(ALERTS{alertname="WordleGolfEventsFailing", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: *EventsFailing
        eval_time: 45m
        exp_samples: [{labels: '{}', value: 1}]

  - name: bad signatures matter only without good ones
    interval: 1m
    input_series:
      - series: 'wordle_golf_requests_total{route="/slack/events",status="200"}'
        values: 0+1x30 30x60
      - series: 'wordle_golf_requests_total{route="/slack/events",status="401"}'
        values: 0+5x90
    promql_expr_test:
      - expr: &SignaturesRefused count(ALERTS{alertname="WordleGolfSignaturesRefused", alertstate="firing"})
        eval_time: 50m
        exp_samples: []
      - expr: *SignaturesRefused
        eval_time: 80m
        exp_samples: [{labels: '{}', value: 1}]

  - name: answers become slow
    interval: 1m
    input_series:
      - series: 'wordle_golf_answer_seconds_bucket{route="/slack/events",le="1"}'
        values: 0+100x30 3050+50x29
      - series: 'wordle_golf_answer_seconds_bucket{route="/slack/events",le="2.5"}'
        values: 0+100x60
      - series: 'wordle_golf_answer_seconds_bucket{route="/slack/events",le="+Inf"}'
        values: 0+100x60
    promql_expr_test:
      - expr: &AnswersSlow count(ALERTS{alertname="WordleGolfAnswersSlow", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: *AnswersSlow
        eval_time: 50m
        exp_samples: [{labels: '{}', value: 1}]

  - name: ticks stop
    interval: 1m
    input_series:
      - series: 'wordle_golf_last_tick_age_seconds'
        values: 0+60x40
    promql_expr_test:
      - expr: &TicksStopped count(ALERTS{alertname="WordleGolfTicksStopped", alertstate="firing"})
        eval_time: 15m
        exp_samples: []
      - expr: *TicksStopped
        eval_time: 20m
        exp_samples: [{labels: '{}', value: 1}]

  - name: the outbox sticks
    interval: 1m
    input_series:
      - series: 'wordle_golf_outbox_age_seconds'
        values: 0+60x40
    promql_expr_test:
      - expr: &OutboxStuck count(ALERTS{alertname="WordleGolfOutboxStuck", alertstate="firing"})
        eval_time: 15m
        exp_samples: []
      - expr: *OutboxStuck
        eval_time: 25m
        exp_samples: [{labels: '{}', value: 1}]

  - name: rate limits are no failure
    interval: 1m
    input_series:
      - series: 'wordle_golf_slack_calls_total{result="ok"}'
        values: 0+1x60
      - series: 'wordle_golf_slack_calls_total{result="rate_limited"}'
        values: 0+5x60
      - series: 'wordle_golf_slack_calls_total{result="unreached"}'
        values: 0x30 10+10x29
    promql_expr_test:
      - expr: &SlackFailing count(ALERTS{alertname="WordleGolfSlackFailing", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: *SlackFailing
        eval_time: 55m
        exp_samples: [{labels: '{}', value: 1}]

  - name: the disk fills up
    interval: 1m
    input_series:
      - series: 'wordle_golf_database_writable'
        values: 1x30 0x10
    promql_expr_test:
      - expr: &Unwritable count(ALERTS{alertname="WordleGolfDatabaseUnwritable", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: *Unwritable
        eval_time: 35m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a token is revoked
    interval: 1m
    input_series:
      - series: 'wordle_golf_channels_without_token'
        values: 0x30 2x10
    promql_expr_test:
      - expr: &TokenRefused count(ALERTS{alertname="WordleGolfTokenRefused", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: *TokenRefused
        eval_time: 40m
        exp_samples: [{labels: '{}', value: 1}]

  - name: a channel that fails in a tick again and again, but not once
    interval: 5m
    input_series:
      - series: 'wordle_golf_tick_put_off_total{part="channel"}'
        values: 0x3 1x8 2+1x4
    promql_expr_test:
      - expr: &TickFailing count(ALERTS{alertname="WordleGolfTickFailing", alertstate="firing"})
        eval_time: 55m
        exp_samples: []
      - expr: *TickFailing
        eval_time: 80m
        exp_samples: [{labels: '{}', value: 1}]

  - name: the first post that is given up, but not a name
    interval: 1m
    input_series:
      - series: 'wordle_golf_jobs_abandoned_total{kind="name"}'
        values: 0+1x40
      - series: 'wordle_golf_jobs_abandoned_total{kind="post"}'
        values: 0x30 1x10
    promql_expr_test:
      - expr: &WorkGivenUp count(ALERTS{alertname="WordleGolfWorkGivenUp", alertstate="firing"})
        eval_time: 30m
        exp_samples: []
      - expr: *WorkGivenUp
        eval_time: 32m
        exp_samples: [{labels: '{}', value: 1}]
