"""What an operator sees and does: /health, /metrics, and the alert rules."""

import re
import subprocess

import pytest

from delivery_support import POST, hurry, wait_for_waiting
from harness import ROOT, wait_until

ALERTS = ROOT / "deploy/alerts.yml"
MANUAL = ROOT / "docs/operations.md"
ALERT_TESTS = ROOT / "test/integration/alerts_test.yml"


def promtool(*arguments, text=""):
    done = subprocess.run(["promtool", *arguments], input=text, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def samples(server):
    text = server.metrics()
    promtool("check", "metrics", text=text)
    return {name: float(value) for name, value in
            re.findall(r"^wordle_golf_(\S+) (\S+)$", text, re.MULTILINE)}


def test_metrics_start_at_zero_and_count_what_happens(app, slack):
    assert app.server.request("/metrics").status == 401
    expected = {
        'requests_total{route="/slack/events",status="200"}': 3,
        'requests_total{route="/slack/events",status="401"}': 1,
        'requests_total{route="/slack/events",status="503"}': 0,
        'shares_total{outcome="played"}': 1,
        'shares_total{outcome="second"}': 1,
        'slack_calls_total{result="ok"}': 2,
        'slack_calls_total{result="refused"}': 1,
        'jobs_abandoned_total{kind="post"}': 1,
        'jobs_abandoned_total{kind="check"}': 0,
    }
    before = samples(app.server)
    assert {name: before[name] for name in expected} == dict.fromkeys(expected, 0)

    slack.fault(POST, "error", error="invalid_arguments")
    slack.deliver(slack.share("alice", 4))
    slack.share("alice", 2)
    app.server.signed({"type": "event_callback"}, secret="wrong")
    slack.settle()
    after = samples(app.server)
    assert {name: after[name] for name in expected} == expected
    assert after['answer_seconds_count{route="/slack/events"}'] == 4
    used = set(re.findall(r"wordle_golf_(\w+)", ALERTS.read_text()))
    used.remove("socket_up")  # only in Socket Mode
    assert used <= {name.partition("{")[0] for name in after}


def test_health_is_degraded_while_ticks_have_stopped_or_the_outbox_is_stuck(app, slack):
    def reasons():
        answer = app.server.request("/health")
        health = answer.json()
        assert (answer.status, health["status"]) == (200, "degraded" if health["reasons"] else "ok")
        return health["reasons"]

    assert (reasons(), app.server.health()["last_tick_seconds"]) == ([], None)
    slack.advance(minutes=16, seconds=5)
    assert reasons() == ["ticks have stopped: none for 16 minutes"]
    slack.tick()
    slack.fault(POST, "429", retry_after=600)
    slack.share("alice", 4)
    slack.share("bob", 3)
    wait_for_waiting(app, "posts")
    wait_until(lambda: app.server.health()["pending"] == 2, "the players' names")
    slack.advance(minutes=14)
    assert reasons() == []

    slack.advance(minutes=6, seconds=5)
    assert reasons() == ["ticks have stopped: none for 20 minutes",
                         "the outbox is stuck: a job has waited for 20 minutes"]
    gauges = samples(app.server)
    assert gauges["outbox_depth"] == 2
    [(*lane, _ready_at, jobs)] = app.sql(re.search(r"```sql(.*?)```", MANUAL.read_text(), re.S)[1])
    assert (lane, jobs) == (["T1", "CWORDLE", "posts", 0, False], 2)
    assert gauges["outbox_age_seconds"] // 60 == gauges["last_tick_age_seconds"] // 60 == 20
    hurry(app)
    slack.tick()
    assert reasons() == []


@pytest.mark.slow
def test_health_learns_of_a_revoked_token_with_no_event_and_nothing_to_post(app, slack):
    slack.control("revoke", delivery="never")
    wait_until(lambda: app.server.health()["reasons"] == ["Slack refuses SLACK_BOT_TOKEN"],
               "the server to ask Slack", 120)


def test_every_alert_is_valid_tested_and_documented():
    promtool("check", "rules", ALERTS)
    promtool("test", "rules", ALERT_TESTS)
    for alert in re.findall(r"alert: (\w+)", ALERTS.read_text()):
        assert f'alertname="{alert}"' in ALERT_TESTS.read_text()
        assert f"`{alert}`" in MANUAL.read_text()
