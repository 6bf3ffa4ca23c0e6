"""The server as its operator meets it: ticks, probes, an absent database and SIGTERM."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from golf_support import scores
from harness import wait_until
from harness.sandbox import CRON_SECRET

MONDAY = 2011


def test_only_the_secret_ticks(app, slack):
    server = app.server
    slack.share("alice", 4)
    app.settle()
    slack.set_clock("2026-12-22 00:00")
    for headers in ({}, {"Authorization": "Bearer "}, {"Authorization": CRON_SECRET},
                    {"Authorization": f"Basic {CRON_SECRET}"}, {"X-Cron-Secret": CRON_SECRET[:-1]},
                    {"X-Cron-Secret": CRON_SECRET + "x"}, {"X-CloudScheduler": "true"}):
        for path in ("/cron/tick", f"/cron/tick?secret={CRON_SECRET}", "/metrics"):
            assert (headers, server.request(path, headers=headers).status) == (headers, 401)
    assert server.health()["last_tick_seconds"] is None
    assert app.export_channel()["rounds"] == []

    first = server.request("/cron/tick", headers={"Authorization": f"Bearer {CRON_SECRET}"})
    assert first.status == 200 and first.json().keys() >= {"channels", "remaining"}
    slack.catch_up()
    assert [played["puzzles"] for played in app.export_channel()["rounds"]] == [[MONDAY]]

    # A scheduler may put a token of its own in Authorization, and send a body.
    again = server.request("/cron/tick", "ignored", headers={
        "Authorization": "Bearer its-own", "X-Cron-Secret": CRON_SECRET})
    assert (again.status, again.json()["channels"], again.json()["remaining"]) == (200, 0, 0)
    assert server.request("/cron/tick", method="DELETE").status == 405

    slack.advance(minutes=5)
    health = server.health()
    assert 299 <= health["last_tick_seconds"] < 600
    assert (health["status"], health["database"], health["pending"]) == ("ok", "ok", 0)
    assert app.run("--version").stdout.startswith(f"wordle-golf {health['version']}")
    assert server.request("/live").status == 200


def test_it_can_tick_by_itself(stack):
    stack.start_server(WORDLE_GOLF_TICK_SECONDS=1)
    stack.slack.share("alice", 4)
    stack.slack.set_clock("2026-12-22 08:00")
    wait_until(lambda: stack.slack.posts("standings_posted"), "the standings")


def test_without_postgres_it_answers_503_and_then_recovers(private_stack, cluster):
    slack = private_stack.slack
    cluster.stop()
    server = private_stack.start_server()
    for user in ("alice", "bob"):  # down from the start, and then lost while serving
        sent = slack.share(user, 4)
        assert sent["status"] == 503
        assert slack.say(user, "is the bot asleep?")["status"] == 200
        assert server.request("/live").status == 200
        health = server.request("/health")
        assert (health.status, health.json()["database"]) == (503, "unreachable")

        cluster.start()
        wait_until(lambda: slack.deliver(sent)["status"] == 200, "Slack's retry to be taken")
        slack.settle()
        if user == "alice":
            cluster.stop("immediate")
    assert scores(private_stack) == [("UALICE", MONDAY, 4), ("UBOB", MONDAY, 4)]
    assert len(slack.posts("hole_scored")) == 2


def test_sigterm_finishes_the_share_it_holds(app, slack):
    slack.share("alice", 4)
    app.settle()
    with closing(app.database.connect()) as blocker, ThreadPoolExecutor(1) as pool:
        blocker.cursor().execute("SELECT FROM channels FOR UPDATE")
        held = pool.submit(slack.share, "bob", 3)
        wait_until(lambda: app.server.health()["pending"] == 1, "the share to be queued")
        app.server.process.terminate()
        wait_until(lambda: "stopping" in app.server.log(), "the server to begin stopping")
        blocker.rollback()
        sent = held.result()
    app.server.stop()
    assert sent["status"] == 200 and ("UBOB", MONDAY, 3) in scores(app)

    app.server.start()
    assert slack.deliver(sent)["status"] == 200
    app.settle(60)
    assert len(slack.posts("hole_scored")) == 2
