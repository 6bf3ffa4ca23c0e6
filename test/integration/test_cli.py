"""The command line: help, settings, migrate and export."""

from concurrent.futures import ThreadPoolExecutor

import psycopg2
import pytest

from golf_support import every_row
from harness import ROOT

MONDAY = 2011


def test_help_and_mistakes_in_usage(stack):
    shown = stack.run("--help", DATABASE_URL=None)
    assert (shown.returncode, shown.stderr) == (0, "")
    assert all(f"wordle-golf {name}" in shown.stdout for name in ("serve", "migrate", "export"))
    assert "--channel" in stack.run("export", "--help", DATABASE_URL=None).stdout
    for arguments, named in (([], "Usage"), (["putt"], "putt"), (["serve", "now"], "now"),
                             (["migrate", "down"], "down"), (["export", "T1"], "T1"),
                             (["export", "--tean", "T1"], "--tean"),
                             (["export", "--team"], "--team")):
        done = stack.run(*arguments)
        assert (done.returncode, done.stdout) == (2, "") and named in done.stderr


def test_bad_settings_are_all_named_and_never_shown(stack, tmp_path):
    missing = dict.fromkeys(
        ("DATABASE_URL", "SLACK_SIGNING_SECRET", "SLACK_BOT_TOKEN", "CRON_SECRET"))
    malformed = {"DATABASE_URL": "hunter2", "PORT": "80a", "WORDLE_GOLF_BIND": "everywhere",
                 "SLACK_API_URL": "hunter2", "WORDLE_GOLF_TICK_SECONDS": -1,
                 "CRON_SECRET": "hunter2\nmore", "WORDLE_GOLF_CLOCK_FILE": tmp_path / "absent"}
    for settings in (missing, malformed, {"PORT": 65536}, {"CRON_SECRET_FILE": "/dev/null"}):
        done = stack.run("serve", **settings)
        assert done.returncode == 1 and "hunter2" not in done.stderr
        assert [name for name in settings if name not in done.stderr] == []
    taken = stack.run("serve", PORT=stack.slack.port)
    assert taken.returncode == 1 and str(stack.slack.port) in taken.stderr


def test_secrets_can_come_from_files(stack, tmp_path):
    settings = {}
    for name in ("DATABASE_URL", "SLACK_SIGNING_SECRET", "SLACK_BOT_TOKEN", "CRON_SECRET"):
        (tmp_path / name).write_text(stack.environment()[name] + "\n")
        settings |= {name: None, f"{name}_FILE": tmp_path / name}
    stack.start_server(**settings)
    stack.slack.share("alice", 4)
    stack.slack.catch_up()
    assert len(stack.slack.posts("hole_scored")) == 1


def test_migrations_apply_once_however_many_run_them(stack):
    early = stack.run("export")
    assert (early.returncode, early.stdout) == (1, "") and "wordle-golf migrate" in early.stderr
    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(stack.run, ["migrate"] * 4))
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 4
    assert sum("applied" in run.stdout for run in runs) == 1
    assert "up to date" in stack.run("migrate").stdout
    assert len(stack.sql("TABLE schema_migrations")) == len(list(ROOT.glob("migrations/*.sql")))
    assert stack.export() == {"format": 1, "channels": [], "workspaces": []}

    for command in ("migrate", "export"):
        done = stack.run(command, DATABASE_URL=f"host={stack.directory} password=hunter2")
        assert done.returncode == 1
        assert "DATABASE_URL" in done.stderr and "hunter2" not in done.stderr


def test_export_has_closed_holes_only_and_takes_filters(app, slack):
    def exported(*options):
        return [(each["team"], each["channel"]) for each in app.export(*options)["channels"]]

    sent = slack.share("alice", "X", hard=True)
    slack.share("alice", 2)
    slack.share("bob", 3, channel=slack.add_channel("pals"))
    slack.midnight()
    slack.share("bob", 1)
    game = app.export_channel()
    assert game["submissions"][0].items() >= {"user": "UALICE", "puzzle": MONDAY, "score": 7,
                                              "hard": True, "counted": True,
                                              "ts": sent["ts"]}.items()
    assert len(game["submissions"]) == 2
    [played] = game["rounds"]
    assert played.items() >= {"number": 1, "puzzles": [MONDAY], "finished": False, "winners": [],
                              "cards": [{"user": "UALICE", "scores": [7], "total": 7,
                                         "net": 7}]}.items()

    slack.set_clock("2026-12-23 09:00")
    slack.share("bob", 1)
    slack.midnight()
    [played] = app.export_channel()["rounds"]
    assert (played["finished"], played["winners"]) == (True, ["UBOB"])
    assert slack.posts("round_finished") == []

    assert exported() == exported("--team", "T1") == [("T1", "CPALS"), ("T1", "CWORDLE")]
    assert exported("--channel=CPALS") == [("T1", "CPALS")]
    assert exported("--team", "T2", "--channel", "CPALS") == exported("--team", "' OR '") == []


def test_the_schema_refuses_wrong_rows(app, slack):
    slack.share("alice", 4)
    slack.share("alice", 2)
    slack.midnight()
    app.server.stop()
    before = every_row(app)
    for statement in (
        "UPDATE shares SET score = 0", "UPDATE shares SET score = 8",
        "UPDATE shares SET outcome = 'played'", "UPDATE shares SET outcome = 'mulligan'",
        "UPDATE shares SET outcome = 'voided'", "UPDATE shares SET sent_at = ts - 1",
        "UPDATE shares SET ts = 1, sent_at = 1", "UPDATE shares SET puzzle = -1",
        "UPDATE shares SET player = ''", "UPDATE shares SET channel = 'CNOWHERE'",
        "UPDATE channels SET morning = 1440", "UPDATE channels SET replies = 'shout'",
        "UPDATE formats SET holes = 19", "UPDATE formats SET timezone = 'PST'",
        "UPDATE rounds SET announced = true", "UPDATE rounds SET puzzles = '{}'",
        "UPDATE cards SET scores = '{8}', total = 8", "UPDATE cards SET total = total + 1",
        "UPDATE cards SET scores = '{}', total = 0",
        "UPDATE cards SET total = 5", "UPDATE cards SET scores = '{}', total = 0",
        "UPDATE cards SET number = 2", "INSERT INTO cards TABLE cards",
        "UPDATE people SET name = ''",
    ):
        with pytest.raises((psycopg2.IntegrityError, psycopg2.DataError)):
            app.sql(statement)
            pytest.fail(f"accepted: {statement}")
    assert every_row(app) == before
