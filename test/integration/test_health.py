"""/health tells whether a share could be stored, and recovers with no share to show it."""

import re
from contextlib import closing

import pytest

from harness import Cluster, wait_until


def await_unwritable(server, reason):
    wait_until(lambda: reason in " ".join(server.health()["reasons"]), reason)
    answer = server.request("/health")
    assert (answer.status, answer.json()["database"]) == (503, "unwritable")
    assert "database_up 1\n" in server.metrics() and "database_writable 0\n" in server.metrics()


def await_ok(server):
    wait_until(lambda: server.health()["status"] == "ok", "/health to recover")


def test_the_version_has_no_commit(app):
    assert re.fullmatch(r"\d+\.\d+\.\d+", app.server.health()["version"])


@pytest.mark.parametrize("table, mode", [("shares", "SHARE"), ("outbox", "ACCESS EXCLUSIVE")])
def test_a_locked_table(app, slack, table, mode):
    with closing(app.database.connect()) as holder:
        holder.cursor().execute(f"LOCK {table} IN {mode} MODE")
        assert slack.share("alice", 4)["status"] == 503
        assert app.server.request("/health").status == 503
        await_unwritable(app.server, "holds a lock")
    await_ok(app.server)


def test_shares_that_fail_for_a_cause_that_it_cannot_see(app, slack):
    app.sql("ALTER TABLE shares ADD CONSTRAINT no_fours CHECK (score <> 4)")
    assert [slack.share(user, 4)["status"] for user in ("alice", "bob")] == [503, 503]
    health = app.server.health()
    assert (health["status"], health["reasons"]) == (
        "degraded", ["shares are being refused: 2 in a row, so far"])
    slack.share("carol", 3)
    assert app.server.health()["status"] == "ok"


def test_a_read_only_postgres(private_stack, cluster):
    def set_read_only(value):
        with closing(cluster.connect()) as connection:
            connection.autocommit = True
            connection.cursor().execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
        cluster.sql("SELECT pg_reload_conf()")

    running = private_stack.start_server()
    await_ok(running)
    set_read_only("on")
    await_unwritable(running, "it is read-only")
    started_since = private_stack.start_server()
    await_unwritable(started_since, "it is read-only")
    set_read_only("off")
    await_ok(running)
    await_ok(started_since)


def test_a_lost_standby_costs_no_more_backends_than_the_pool_has(private_stack, cluster):
    def backends(condition="true"):
        return len(cluster.sql("SELECT FROM pg_stat_activity"
                               f" WHERE application_name = 'wordle-golf' AND {condition}"))

    slack = private_stack.slack
    server = private_stack.start_server(WORDLE_GOLF_DATABASE_CONNECTIONS=3)
    with closing(Cluster()) as standby:
        standby.follow(cluster)
        standby.stop()
        refused = slack.share("alice", 4)
        assert refused["status"] == 503
        for number in range(3):
            assert slack.share("bob", 4, channel=slack.add_channel(f"c{number}"))["status"] == 503
        await_unwritable(server, "synchronous standby")
        assert 1 <= backends("wait_event = 'SyncRep'") <= backends() <= 3
        assert slack.deliver(refused)["status"] == 503, "the standby does not have it"
        standby.start()
        await_ok(server)
        assert slack.deliver(refused)["status"] == 200
