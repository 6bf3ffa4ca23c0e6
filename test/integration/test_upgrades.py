"""Rolling upgrades: this binary is the older one, and SQL or newer.mk's plays the newer."""

import subprocess
from contextlib import closing

import pytest
from harness import BUILD, wait_until

NEWER = """
    ALTER TABLE channels ADD COLUMN mascot text NOT NULL DEFAULT 'owl', ALTER morning TYPE integer;
    ALTER TABLE shares ADD COLUMN seconds integer;
    CREATE TABLE trophies (team slack_id PRIMARY KEY);
    INSERT INTO schema_migrations (version, name) VALUES (9000, 'trophies');
"""


def test_an_older_binary_runs_on_a_newer_schema_unless_it_is_incompatible(app, slack):
    slack.share("alice", 4)
    slack.settle()
    app.sql(NEWER)
    assert slack.share("bob", 3)["status"] == 200  # though its prepared statements are stale
    slack.settle()
    app.server.restart()
    assert slack.share("carol", 5)["status"] == 200
    slack.morning()
    assert len(slack.posts("hole_scored")) == 3
    assert len(app.export_channel()["rounds"][0]["cards"]) == 3

    subprocess.run([BUILD / "test" / "wordle-golf-newer", "migrate"], env=app.environment(),
                   check=True, timeout=120)
    for subcommand in ("serve", "migrate", "export"):
        refusal = app.run(subcommand)
        assert refusal.returncode == 1
        assert "migration 9001 (split_cards)" in refusal.stderr
        assert "version: cards has moved. Upgrade" in refusal.stderr


def test_a_failed_migration_changes_nothing_and_says_why(stack):
    stack.sql("CREATE TABLE last_tick ()")
    refusal = stack.run("serve")
    assert refusal.returncode == 1
    assert 'golf failed: relation "last_tick" already exists' in refusal.stderr
    assert stack.sql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == [
        ("last_tick",)]


@pytest.mark.slow
def test_a_migration_does_not_queue_for_a_lock_but_tries_again(stack):
    with closing(stack.database.connect()) as holder:
        holder.cursor().execute("CREATE TABLE last_tick ()")
        server = stack.start_server()
        assert "lock timeout" in server.log()
        assert server.request("/health").status == 503
    wait_until(lambda: server.request("/health").status == 200, "the migration")
