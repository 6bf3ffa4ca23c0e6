"""Several servers on one database, and a database that restarts, hangs or fails over."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from urllib.parse import urlencode

import pytest
from harness import Cluster, Database, Stack, pgbouncer, share_text, wait_until
from harness.sandbox import CRON_SECRET
from harness.server import FORM, message_event

pytestmark = pytest.mark.concurrent

SLACK_SECONDS = 3
SCHEDULER_SECONDS = 5
ROUND = [{"alice": 4, "bob": 7}, {"bob": 3, "carol": 2}, {"alice": 3, "bob": 4, "carol": 6}]


def at_once(actions):
    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(lambda action: action(), actions))


def deliver(slack, sent, **fields):
    """Again and again, as Slack does."""
    wait_until(lambda: slack.deliver(sent, **fields)["status"] == 200, "a 200")


def scores(stack, channel="CWORDLE"):
    return {row["user"]: row["score"] for row in stack.export_channel(channel)["submissions"]}


def play_a_round_on_two_replicas(stack):
    """Each replica gets every event and every tick, at the same moment."""
    stack.start_servers(2)
    slack = stack.slack
    channels = [slack.add_channel(f"golf{number}") for number in range(3)]
    ticks = [partial(slack.tick, replica=replica) for replica in (0, 1, 0, 1)]
    for day, hole in enumerate(ROUND, 22):
        shares = [slack.share(user, score, channel=channel, delivery="held")
                  for channel in channels for user, score in hole.items()]
        at_once([partial(deliver, slack, sent, replica=replica)
                 for sent in shares for replica in (0, 1)] + ticks)
        slack.set_clock(f"2026-12-{day} 08:00")
        at_once(ticks)
        slack.catch_up()

    for channel in channels:
        [result] = stack.export_channel(channel)["rounds"]
        assert {card["user"]: card["scores"] for card in result["cards"]} == {
            "UALICE": [4, 7, 3], "UBOB": [7, 3, 4], "UCAROL": [7, 2, 6]}
        assert sorted(result["winners"]) == ["UALICE", "UBOB"]
        assert [post["metadata"]["event_type"] for post in slack.posts(channel=channel)] == [
            *["hole_scored"] * 2, "standings_posted", *["hole_scored"] * 2, "standings_posted",
            *["hole_scored"] * 3, "round_finished"]
    assert slack.ephemerals() == []
    logs = "".join(server.log() for server in stack.servers)
    assert logs.count("postgres: applied") == 1
    assert "SQLSTATE" not in logs


def test_two_replicas_take_the_same_events_and_ticks(stack):
    play_a_round_on_two_replicas(stack)


def test_through_pgbouncer_from_the_first_migration(database, tmp_path):
    with pgbouncer(database, tmp_path / "pgbouncer.log") as pooled, \
            Stack(pooled, tmp_path) as stack:
        play_a_round_on_two_replicas(stack)


def test_a_locked_channel_holds_up_no_other(app, slack):
    other = slack.add_channel("other")
    for channel in ("CWORDLE", other):
        slack.share("alice", 4, channel=channel)
    slack.catch_up()
    slack.set_clock("2026-12-22 08:00")
    with ThreadPoolExecutor() as threads, closing(app.database.connect()) as holder:
        def lock_only(channel):
            holder.rollback()
            holder.cursor().execute("SELECT FROM channels WHERE channel = %s FOR UPDATE", [channel])

        # The locked channel's nightly check comes first, and has a page of history to store.
        lock_only(other)
        slack.fault("conversations.history", "error", error="service_unavailable", count=-1)
        slack.tick()
        lock_only("CWORDLE")
        read_so_far = len(slack.calls())
        slack.clear_faults()
        wait_until(lambda: slack.calls(read_so_far, method="conversations.history", outcome="ok"))
        slack.tick()
        stuck = threads.submit(slack.share, "bob", 5)
        assert slack.share("bob", 3, channel=other)["status"] == 200
        wait_until(lambda: slack.posts("standings_posted", channel=other), "the other's standings")
        wait_until(lambda: len(slack.posts("hole_scored", channel=other)) == 2, "the other's reply")
        holder.rollback()
        deliver(slack, stuck.result())
    slack.catch_up()
    assert len(slack.posts("standings_posted", channel="CWORDLE")) == 1
    assert scores(app) == {"UALICE": 4, "UBOB": 5}


@pytest.mark.slow
def test_a_worker_that_has_lost_its_lease_stores_nothing(app, slack):
    """Or the result's picture would be queued by it, and by the worker that took over."""
    slack.command("alice", "set holes 1")
    slack.share("alice", 4)
    slack.midnight()
    slack.fault("chat.postMessage", "accept_delay", seconds=3)
    slack.set_clock("2026-12-22 08:00")
    with ThreadPoolExecutor() as threads:
        threads.submit(slack.tick)
        wait_until(lambda: slack.posts("round_finished"), "the result")
        app.sql("UPDATE lanes SET ready_at = now() + interval '4 s', lease = 1"
                " WHERE lane = 'posts'")
    slack.settle(60)
    assert len(slack.posts("round_finished")) == 1
    assert len(slack.activity(kind="upload")) == 1


def test_work_that_outlasts_its_lease_is_not_taken_back_and_forth(stack):
    for _ in range(2):
        stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1)  # so a lease lasts 7 s
    slack = stack.slack
    slack.command("alice", "set holes 1")
    slack.share("bob", 4)
    slack.morning()
    stack.sql("""CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql
                     AS 'BEGIN PERFORM pg_sleep(8); RETURN NEW; END';
                 CREATE TRIGGER slow BEFORE INSERT ON shares
                     FOR EACH ROW EXECUTE FUNCTION slow()""")
    slack.command("alice", "correct <@UBOB> yesterday 3")
    wait_until(lambda: not any([each.health()["pending"] for each in stack.servers]), "the ruling")
    assert len(slack.posts("score_corrected")) == 1


def test_a_frozen_postgres_and_a_restart(private_stack, cluster):
    server = private_stack.start_server()
    slack = private_stack.slack
    slack.share("alice", 4)
    slack.settle()
    share = message_event("UBOB", share_text(2011, 3), slack.now())
    chat = message_event("UBOB", "good morning", slack.now() + 1)
    command = urlencode({"command": "/wordle", "text": "standings", "team_id": "T1",
                         "channel_id": "CWORDLE", "user_id": "UBOB"})
    cluster.freeze()
    # More of each than there are workers or connections.
    answers = at_once([
        partial(server.signed, share, timeout=SLACK_SECONDS),
        partial(server.signed, command, FORM, timeout=SLACK_SECONDS),
        partial(server.request, "/health", timeout=SLACK_SECONDS),
        partial(server.request, "/cron/tick", headers={"X-Cron-Secret": CRON_SECRET},
                timeout=SCHEDULER_SECONDS),
        partial(server.signed, chat, timeout=SLACK_SECONDS),
        partial(server.request, "/live", timeout=SLACK_SECONDS),
    ] * 13)
    assert [answer.status for answer in answers] == [503, 200, 503, 503, 200, 200] * 13
    assert "try again" in answers[1].json()["text"].lower()

    cluster.thaw()
    wait_until(lambda: server.signed(share).status == 200, "the share to be taken")
    slack.settle()
    cluster.stop("immediate")
    assert server.request("/health").status == 503
    refused = slack.share("carol", 5)
    assert refused["status"] == 503
    late = private_stack.start_server()
    assert [late.request(path).status for path in ("/live", "/health")] == [200, 503]

    cluster.start()
    for replica in (0, 1):
        deliver(slack, refused, replica=replica)
    slack.settle()
    assert scores(private_stack) == {"UALICE": 4, "UBOB": 3, "UCAROL": 5}
    assert len(slack.posts("hole_scored")) == 3


@pytest.fixture
def standby():
    unstarted = Cluster()
    yield unstarted
    unstarted.close()


@pytest.mark.parametrize("dead_host_first", [False, True])
def test_a_promoted_standby_behind_pgbouncer(private_stack, cluster, standby, tmp_path,
                                             dead_host_first):
    """PgBouncer goes on greeting its clients with what the standby first said of itself."""
    stack, slack = private_stack, private_stack.slack
    assert stack.run("migrate").returncode == 0
    standby.follow(cluster)
    copy = Database(f"{stack.database.url} host={standby.address['host']}")
    with pgbouncer(copy, tmp_path / "pgbouncer.log") as pooled:
        hosts = [cluster.address["host"]] * dead_host_first + [pooled.address["host"]]
        cluster.stop("immediate")
        server = stack.start_server(DATABASE_URL=f"{pooled.url} host={','.join(hosts)}")
        refused = slack.share("bob", 3)
        assert refused["status"] == 503 and "read-only" in server.log()
        standby.promote()
        deliver(slack, refused)
        slack.settle()
        assert len(slack.posts("hole_scored")) == 1
        server.stop()


@pytest.mark.parametrize("mishap", ["crash", pytest.param("hang", marks=pytest.mark.slow)])
def test_failover_to_a_standby(private_stack, cluster, standby, mishap):
    standby.follow(cluster)
    stack, slack = private_stack, private_stack.slack
    stack.database.url += f" host={cluster.address['host']},{standby.address['host']}"
    stack.start_servers(2)
    deliver(slack, slack.share("alice", 4, delivery="held"))
    slack.settle()

    if mishap == "crash":
        cluster.stop("immediate")
    else:
        cluster.freeze()
    refused = slack.share("bob", 3)
    assert refused["status"] == 503  # a standby is never written to
    standby.promote()
    at_once([partial(deliver, slack, refused, replica=replica) for replica in (0, 1)])
    slack.set_clock("2026-12-22 08:00")
    wait_until(lambda: slack.control("tick") and slack.posts("standings_posted"), "standings", 60)
    slack.settle()
    assert scores(stack) == {"UALICE": 4, "UBOB": 3}
    assert [post["metadata"]["event_type"] for post in slack.posts()] == [
        "hole_scored", "hole_scored", "standings_posted"]
