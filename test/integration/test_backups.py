"""Backups: nightly, before a migration, and by hand, each way."""

import os
import shutil
import stat
import subprocess
import time
from pathlib import Path

import pytest

from delivery_support import play_to_last_hole, posted_keys, scores
from harness import ROOT, pgbouncer, wait_until

OLD_SCHEMA = ROOT / "test/upgrade/0016.sql"


@pytest.fixture
def backups(stack):
    """Their directory, which every program of the stack is given."""
    directory = stack.directory / "backups"
    environment = stack.environment
    stack.environment = lambda **more: environment(**{"WORDLE_GOLF_BACKUPS": directory, **more})
    return directory


def succeeds(stack, *arguments, **settings):
    done = stack.run(*arguments, **settings)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.strip()


def load_old_schema(stack):
    subprocess.run(["psql", "-Xq", "-v", "ON_ERROR_STOP=1", "-f", OLD_SCHEMA, stack.database.url],
                   check=True, stdout=subprocess.DEVNULL)


def version(stack):
    return stack.sql("SELECT max(version) FROM schema_migrations")[0][0]


def test_one_is_taken_each_day_and_kept_for_14(stack, backups):
    assert "has none from the last day" in stack.run("doctor").stdout
    backups.mkdir()
    for name, days in [("wordle-golf-2020-01-01-000000-manual.dump", 14.1), ("mine.dump", 99),
                       ("wordle-golf-2020-01-02-000000-nightly.dump", 13.9)]:
        (backups / name).touch()
        os.utime(backups / name, (0, time.time() - days * 86400))
    server = stack.start_server()
    wait_until(lambda: "backed up to" in server.log(), "the backup")
    mine, kept, new = sorted(backups.iterdir())
    assert (mine.name, kept.name[12:22], new.name[-12:]) == ("mine.dump", "2020-01-02",
                                                             "nightly.dump")
    assert stat.S_IMODE(new.stat().st_mode) == 0o600
    assert "is 0 h old" in stack.run("doctor").stdout
    server.restart()
    server.stop()
    assert len({path.name[:22] for path in backups.iterdir()}) == len(list(backups.iterdir()))


def test_no_migration_runs_before_one_is_taken_which_is_the_way_back(stack, backups):
    load_old_schema(stack)
    refused = stack.run("serve", PATH="/nonexistent")
    assert refused.returncode == 1 and "cannot run pg_dump" in refused.stderr
    assert (version(stack), list(backups.iterdir())) == (16, [])
    assert stat.S_IMODE(backups.stat().st_mode) == 0o700

    assert "before-migration.dump" in succeeds(stack, "migrate")
    assert succeeds(stack, "migrate") == "the schema is up to date"
    [before] = backups.iterdir()
    newest = version(stack)
    succeeds(stack, "restore-backup", before)
    assert version(stack) == 16

    server = stack.start_server(WORDLE_GOLF_BACKUPS="off")
    assert stack.slack.share("erin", 4)["status"] == 200
    succeeds(stack, "restore-backup", before)
    assert version(stack) == newest, "a running server needs its own schema"
    wait_until(lambda: stack.slack.share("erin", 4)["status"] == 200, "a share")
    assert "backed up" not in server.log()


def test_restoring_twice_under_a_running_server_which_then_catches_up(stack, backups):
    slack = stack.slack
    stack.start_server(WORDLE_GOLF_BACKUPS="off")
    play_to_last_hole(slack)
    backup = succeeds(stack, "backup")
    backed_up = stack.export()
    slack.share("bob", 2)
    slack.settle()
    later = stack.export()

    undo = succeeds(stack, "restore-backup", backup).splitlines()[0].rpartition(" is in ")[2]
    assert stack.export() == backed_up
    succeeds(stack, "restore-backup", undo)
    assert stack.export() == later
    succeeds(stack, "restore-backup", backup)
    slack.morning()
    assert scores(stack)["UBOB", 2013] == 2
    assert posted_keys(slack, "round_finished") == ["CWORDLE:result:1"]
    assert len(slack.posts("hole_scored")) == 4


def test_a_file_that_is_no_whole_backup_of_ours_changes_nothing(stack, backups):
    assert "no game yet" in stack.run("backup").stderr
    stack.sql("CREATE TABLE recipes ()")
    foreign = subprocess.check_output(["pg_dump", "--format=custom", stack.database.url])
    stack.sql("DROP TABLE recipes")
    load_old_schema(stack)
    backup = Path(succeeds(stack, "backup"))
    bad = stack.directory / "bad.dump"
    half = backup.read_bytes()[:backup.stat().st_size // 2]
    for content in (b'{"format": 1}', half, foreign):
        bad.write_bytes(content)
        refused = stack.run("restore-backup", bad)
        assert refused.returncode == 1 and "nothing was restored" in refused.stderr
        assert version(stack) == 16


def test_a_restore_destroys_nothing_that_is_not_ours(stack, backups):
    def refusal():
        return stack.run("restore-backup", backup).stderr

    succeeds(stack, "migrate")
    backup = succeeds(stack, "backup")
    for make, name, undo in [
            ("CREATE TABLE recipes ()", "table recipes", "DROP TABLE recipes"),
            ("ALTER TABLE cards OWNER TO pg_monitor", "table cards",
             "ALTER TABLE cards OWNER TO CURRENT_USER"),
            ("CREATE FUNCTION f() RETURNS int RETURN 1", "function f()", "DROP FUNCTION f"),
            ("CREATE EXTENSION citext", "extension citext", "DROP EXTENSION citext"),
            ("CREATE SCHEMA charts CREATE VIEW v AS SELECT score FROM public.shares",
             "view charts.v", "DROP SCHEMA charts CASCADE")]:
        stack.sql(make)
        assert f"{name}, which" in refusal()
        stack.sql(undo)

    stack.sql("CREATE TABLE of_a_later_release ();"
              "INSERT INTO schema_migrations VALUES (9000, 'later')")
    assert refusal() == ""
    stack.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public; CREATE TABLE people ()")
    assert "table people, which" in refusal(), "with no game, no backup is taken first"


def test_none_is_taken_through_a_pooler_whose_sessions_it_would_spoil(stack, backups):
    load_old_schema(stack)
    with pgbouncer(stack.database, stack.directory / "pgbouncer.log") as pooled:
        refused = stack.run("backup", DATABASE_URL=pooled.url)
    assert refused.returncode == 1 and "leads to a pooler" in refused.stderr


def test_the_password_is_on_no_command_line(stack, backups):
    load_old_schema(stack)
    spy = stack.directory / "pg_dump"
    spy.write_text(f'#!/bin/sh\necho "$@ / $PGPASSWORD" >"$0.saw"\n'
                   f'exec {shutil.which("pg_dump")} "$@"\n')
    spy.chmod(0o755)
    succeeds(stack, "backup", DATABASE_URL=f"{stack.database.url} password=hush", PGPASSWORD="old",
             PATH=f"{stack.directory}:{os.environ['PATH']}")
    arguments, password = spy.with_suffix(".saw").read_text().split(" / ")
    assert "hush" not in arguments and password == "hush\n"
