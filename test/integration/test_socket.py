"""Socket Mode as its operator meets it. test_socket_peer.py has the wire."""

import json
import subprocess

import pytest

from delivery_support import HISTORY
from harness import Database, wait_until
from harness.install import MANY
from harness.sandbox import BOT_TOKEN
from harness.stack import SOCKET

OPEN = "apps.connections.open"


def state(server, wanted):
    wait_until(lambda: server.health()["socket"] == wanted, f"the socket to be {wanted}")
    return server.health()


def scores(stack):
    return dict(stack.sql("SELECT player, score FROM shares"))


def reconnect(stack):
    """Returns once a new connection has been greeted."""
    stack.slack.control("disconnect", reason="refresh_requested")
    wait_until(lambda: stack.slack.command("alice", "help")["status"] == 200, "a new connection")


def test_without_a_signing_secret_there_is_no_http_way_in(stack):
    [server] = stack.start_socket_servers(1)
    assert server.signed({"type": "url_verification", "challenge": "x"}).status == 404
    assert stack.slack.share("alice", 4)["status"] == 200
    assert scores(stack) == {"UALICE": 4}
    health = server.health()
    assert (health["status"], health["socket"]) == ("ok", "connected")
    metrics = server.metrics()
    assert "wordle_golf_socket_up 1\n" in metrics and "socket_token_refused 0\n" in metrics
    subprocess.run(["promtool", "check", "metrics"], input=metrics, text=True, check=True)


def test_with_a_signing_secret_both_ways_work(stack):
    server = stack.start_server(SLACK_APP_TOKEN=SOCKET["SLACK_APP_TOKEN"])
    state(server, "connected")
    assert server.signed({"type": "url_verification", "challenge": "x"}).status == 200


def test_it_is_for_one_workspace(stack):
    refused = stack.run("serve", **{**MANY, **SOCKET})
    assert refused.returncode == 1 and "SLACK_APP_TOKEN is for one workspace" in refused.stderr
    refused = stack.run("serve", SLACK_SIGNING_SECRET=None)
    assert "SLACK_SIGNING_SECRET is not set: without SLACK_APP_TOKEN" in refused.stderr


@pytest.mark.concurrent
def test_each_replica_holds_a_connection(stack):
    servers = stack.start_socket_servers(2)
    sent = stack.slack.share("alice", 4, replica=0)
    assert stack.slack.deliver(sent, replica=1)["status"] == 200
    assert all('route="socket",status="200"} 0' not in server.metrics() for server in servers)
    servers[0].stop()
    assert stack.slack.share("bob", 3)["status"] == 200
    stack.settle()
    assert scores(stack) == {"UALICE": 4, "UBOB": 3}
    assert len(stack.slack.posts("hole_scored")) == 2


@pytest.mark.concurrent
def test_history_is_read_after_a_start_or_a_long_gap_without_a_tick(stack):
    slack = stack.slack
    [server] = stack.start_socket_servers(1)
    slack.share("alice", 4)
    slack.share("bob", 3, delivery="never")
    slack.advance(minutes=4)
    reconnect(stack)
    stack.settle()
    assert server.log().count("catching up") == 1 and scores(stack) == {"UALICE": 4}

    slack.advance(minutes=6)
    reconnect(stack)
    wait_until(lambda: "UBOB" in scores(stack), "the share of the gap")

    server.stop()
    assert slack.share("carol", 5)["status"] == 0
    server.start()
    wait_until(lambda: "UCAROL" in scores(stack), "the share from before the start")
    assert server.health()["last_tick_seconds"] is None


@pytest.mark.parametrize("awake_days", [0, 16], ids=["playing", "long quiet"])
def test_weeks_away_are_caught_up_on_wherever_the_bot_is(stack, awake_days):
    slack = stack.slack
    [server] = stack.start_socket_servers(1)
    slack.share("alice", 4)
    slack.command("alice", "play", channel=slack.add_channel("elsewhere", is_member=False))
    slack.advance(days=awake_days)
    slack.catch_up()
    server.stop()
    for _ in range(2):
        slack.advance(days=1)
        slack.share("bob", 3)
    slack.advance(days=20)
    server.start()
    wait_until(lambda: slack.posts("round_finished"), "the result of three weeks ago")
    assert {call["args"]["channel"] for call in slack.calls(method=HISTORY)} == {"CWORDLE"}
    assert "<@UBOB>" in slack.posts("round_finished")[-1]["text"]


def test_connecting_and_catching_up_wait_for_postgres(private_stack, cluster):
    stack, slack = private_stack, private_stack.slack
    cluster.stop()
    server = stack.start_server(**SOCKET)
    assert (server.health()["socket"], slack.calls(method=OPEN)) == ("down", [])
    cluster.start()
    wait_until(lambda: "catching up" in server.log(), "the socket")
    slack.share("alice", 4)
    stack.settle()

    cluster.stop()
    slack.settles_before_jumps = False
    slack.share("bob", 3, delivery="never")
    slack.advance(minutes=6)
    reconnect(stack)
    cluster.start()
    wait_until(lambda: "UBOB" in scores(stack), "the share of the gap")


@pytest.mark.parametrize("token, words", [
    ("xapp-other", ["invalid_auth", "connections:write"]),
    (BOT_TOKEN, ["not_allowed_token_type", "swapped"])])
def test_a_refused_token_is_named(stack, token, words):
    settings = {**SOCKET, "SLACK_APP_TOKEN": token}
    server = stack.start_server(**settings)
    health = state(server, "refused")
    assert health["status"] == "degraded" and words[0] in health["reasons"][0]
    assert "socket_up 0\n" in server.metrics() and "socket_token_refused 1\n" in server.metrics()
    doctor = stack.run("doctor", **settings)
    assert doctor.returncode == 1 and all(word in doctor.stdout for word in words)
    assert token not in doctor.stdout + server.log() + json.dumps(health)


def test_failed_tries_back_off_and_obey_retry_after(stack):
    slack = stack.slack
    slack.fault(OPEN, "429", retry_after=1)
    slack.fault(OPEN, "500", count=2)
    server = stack.start_server(**SOCKET)
    state(server, "connected")
    times = [call["time"] for call in slack.calls(method=OPEN)]
    pauses = [later - earlier for earlier, later in zip(times, times[1:])]
    assert len(pauses) == 3 and all(map(float.__ge__, pauses, [0.99, 0.18, 0.37]))
    assert server.log().count("HTTP 500") == 1


def test_stopping_does_not_wait_for_slack(stack):
    stack.slack.fault(OPEN, "delay", seconds=600)
    server = stack.start_server(**SOCKET, WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=60)
    wait_until(lambda: stack.slack.calls(method=OPEN), "the call")
    server.process.terminate()
    assert server.process.wait(8) == 0  # at 9 s it would exit regardless


def test_doctor_knows_whether_a_server_is_connected(stack):
    def verdict(text):
        return wait_until(lambda: text in (done := stack.run("doctor", **SOCKET)).stdout and done,
                          text).returncode

    [server] = stack.start_socket_servers(1)
    stack.slack.tick()
    assert verdict("a server was connected") == 0
    stack.slack.control("configure", socket_url="ws://127.0.0.1:1/")
    stack.slack.control("disconnect", reason="link_disabled")
    assert verdict("is down: cannot connect") == 1
    server.stop()
    stack.sql("UPDATE socket_report SET trouble = '', at = at - 240000000")
    assert verdict("no server has reported") == 1


@pytest.mark.parametrize("url", [None, "https://golf.example.com", "http://localhost:8080"])
def test_it_ticks_by_itself_and_listens_on_loopback(stack, url):
    server = stack.start_server(**SOCKET, WORDLE_GOLF_BIND=None, WORDLE_GOLF_TICK_SECONDS=None,
                                WORDLE_GOLF_URL=url)
    assert "listening on 127.0.0.1:" in server.log()
    wait_until(lambda: server.health()["last_tick_seconds"] is not None, "a tick")


def test_doctor_fails_a_short_cron_secret(stack):
    assert "CRON_SECRET is short" in stack.run("doctor", CRON_SECRET="x" * 15).stdout
    assert "CRON_SECRET is short" not in stack.run("doctor", CRON_SECRET="x" * 16).stdout


def test_another_copy_on_the_socket_is_told_from_a_replica(stack):
    def warned():
        return ["another copy" in stack.run(name, **SOCKET).stdout for name in ("doctor", "status")]

    replicas = stack.start_socket_servers(2)
    assert warned() == [False, False]
    replicas[1].stop()
    elsewhere = Database(f"{stack.database.url} dbname=postgres").create_database()
    [stranger] = stack.start_socket_servers(1, DATABASE_URL=elsewhere.url)
    assert "another copy" in stranger.log() and "another copy" not in replicas[1].log()
    replicas[1].start()
    wait_until(lambda: "another copy" in replicas[1].log(), "the warning")
    assert warned() == [True, True]

    stranger.stop()
    stack.slack.control("disconnect", replica=0)
    wait_until(lambda: warned() == [False, False], "the next count")
    assert "another copy" not in replicas[0].log()


def test_the_manifest_has_no_address_and_asks_for_the_same(stack):
    printed = stack.run("manifest", "--socket", WORDLE_GOLF_URL="ignored")
    socket = json.loads(printed.stdout)
    http = json.loads(stack.run("manifest", "--url", "https://golf.example.com").stdout)
    del http["oauth_config"]["redirect_urls"], http["features"]["slash_commands"][0]["url"]
    for part in ("event_subscriptions", "interactivity"):
        del http["settings"][part]["request_url"]
    http["settings"]["socket_mode_enabled"] = True
    assert socket == http and "manifest_json=" in printed.stderr
    assert stack.run("manifest", "--socket", "--url", "https://golf.example.com").returncode == 2
