"""`make run`, `connect` and `doctor` with the real programs. test_scripts.py covers .env."""

import os
import pty
import re
import signal
import stat
import subprocess
import tempfile
import termios
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest

from harness import BUILD, ROOT, request, wait_until
from harness.sandbox import APP_TOKEN, BOT_TOKEN, SIGNING_SECRET


@pytest.fixture
def checkout():
    """The build that is under test, away from any .env of the real checkout.

    Not under tmp_path, which Postgres's user cannot enter when the tests run as root.
    """
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        path = Path(name, "closed checkout")
        path.mkdir(0o700)
        (path / "Makefile").symlink_to(ROOT / "Makefile")
        (path / "deploy").symlink_to(ROOT / "deploy")
        yield path


def left_running(checkout):
    """Processes that work in the checkout, or in the data directory as Postgres does."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if str(checkout.parent) in os.readlink(process / "cwd"):
                found.append(int(process.name))
    return found


@contextmanager
def make(checkout, *goals, stdin=subprocess.DEVNULL, **settings):
    """Yields the process, with an `output()` of what it has printed so far."""
    environment = {"PATH": os.environ["PATH"], "WORDLE_GOLF_BUILD": str(BUILD),
                   "WORDLE_GOLF_DATA": str(checkout.parent / "data"), **settings}
    with tempfile.NamedTemporaryFile("a") as log, subprocess.Popen(
            # Tests that a script runs in the background would pass on an ignored SIGINT.
            ["env", "--default-signal", "make", "--old-file=all", "--old-file=packages-run",
             *goals], cwd=checkout,
            env=environment, stdin=stdin, stdout=log, stderr=log, start_new_session=True) as run:
        run.output = lambda: Path(log.name).read_text(encoding="utf-8")
        try:
            yield run
        finally:
            if run.poll() is None:
                os.killpg(run.pid, signal.SIGTERM)


def await_output(run, pattern):
    def found():
        ended = run.poll() is not None
        match = re.search(pattern, run.output())
        assert match or not ended, run.output()
        return match

    return wait_until(found, pattern, 120)


def press_ctrl_c(run, checkout):
    os.killpg(run.pid, signal.SIGINT)
    run.wait(60)
    wait_until(lambda: not left_running(checkout), "everything to stop")


def test_the_sandbox_plays_a_round_keeps_its_data_and_stops_everything(checkout, database):
    with make(checkout, "run", DATABASE_URL=database.url) as run:
        assert run.wait(120) == 0, run.output()
        assert re.search(r"Round 1 is in the clubhouse.*\n.*@\w+.* win", run.output())
        assert f"Data: {checkout.parent}/data/" in run.output()
    wait_until(lambda: not left_running(checkout), "everything to stop")
    assert database.sql("SELECT FROM pg_tables WHERE schemaname = 'public'") == []

    with make(checkout, "clean") as clean:
        assert clean.wait(60) == 0
    with make(checkout, "run", stdin=subprocess.PIPE) as run:
        await_output(run, "Round 2 is in the clubhouse")
        assert len(left_running(checkout)) > 4
        link = await_output(run, r"http://\S+/club/\w{32}")[0]
        champions = request(f"{link}/champions").text
        assert "made up" in champions and champions.count(" Cup</a>") >= 12
        run.stdin.write(b".share 2\n")
        run.stdin.flush()
        await_output(run, "Round 3 has begun")
        press_ctrl_c(run, checkout)


def test_with_secrets_it_serves_slack_and_ticks_by_itself(checkout, sandbox, database):
    (checkout / ".env").write_text(
        f"SLACK_SIGNING_SECRET={SIGNING_SECRET}\nSLACK_BOT_TOKEN={BOT_TOKEN}\n")
    with make(checkout, "run", DATABASE_URL=database.url, SLACK_API_URL=f"{sandbox.url}/api/",
              WORDLE_GOLF_BIND="127.0.0.1", PORT="0", WORDLE_GOLF_TICK_SECONDS="1",
              WORDLE_GOLF_CLOCK_FILE=str(sandbox.clock_file)) as run:
        server = "http://" + await_output(run, r"listening on (127\.0\.0\.1:\d+)\D")[1]
        sandbox.control("configure", servers=[server])
        assert sandbox.share("alice", 3)["status"] == 200
        sandbox.set_clock("2026-12-22 08:00")
        wait_until(lambda: sandbox.posts("standings_posted"), "the standings")
        assert request(f"{server}/cron/tick", headers={"X-Cron-Secret": ""}).status == 401
        press_ctrl_c(run, checkout)
    assert database.sql("SELECT player, score FROM shares") == [("UALICE", 3)]
    assert [path.name for path in (checkout.parent / "data").iterdir()] == ["backups"]


def test_an_office_address_opens_a_socket_mode_bot_to_the_network(checkout, sandbox, database):
    (checkout / ".env").write_text(f"SLACK_APP_TOKEN={APP_TOKEN}\nSLACK_BOT_TOKEN={BOT_TOKEN}\n"
                                   "WORDLE_GOLF_URL=http://kitchen.example:8080\n")
    with make(checkout, "run", DATABASE_URL=database.url, **settings_for(sandbox)) as run:
        assert await_output(run, r"listening on (\S+):\d")[1] == "0.0.0.0"
        press_ctrl_c(run, checkout)


def settings_for(sandbox):
    return {"SLACK_API_URL": f"{sandbox.url}/api/", "PORT": "0"}


def doctor(checkout, sandbox):
    with make(checkout, "doctor", **settings_for(sandbox)) as run:
        return run.wait(120), run.output()


def test_from_a_clone_to_a_serving_bot(checkout, sandbox):
    assert "make connect" in doctor(checkout, sandbox)[1]
    dotenv = checkout / ".env"
    dotenv.write_text("# mine\r\nexport SLACK_BOT_TOKEN = \nWORDLE_GOLF_TICK_SECONDS=1")
    with ExitStack() as cleanup:
        keyboard, terminal = pty.openpty()
        cleanup.callback(os.close, keyboard)
        cleanup.callback(os.close, terminal)
        run = cleanup.enter_context(
            make(checkout, "connect", stdin=terminal, **settings_for(sandbox)))
        await_output(run, r"https://api.slack.com/apps\?new_app=1\S+socket_mode_enabled%22%3Atrue")
        for typed, answer in [(BOT_TOKEN, "That is the bot token"),
                              ("xapp-$(touch ran)", "That is not a token"),
                              ("xapp-other", "Slack refuses SLACK_APP_TOKEN: invalid_auth"),
                              (f" {APP_TOKEN} ", "Paste the bot token"),
                              (APP_TOKEN, "That is the app-level token"),
                              ("xoxb-other", "Slack refuses SLACK_BOT_TOKEN: invalid_auth"),
                              (BOT_TOKEN, "catching up")]:
            assert not termios.tcgetattr(terminal)[3] & termios.ECHO
            os.write(keyboard, f"{typed}\n".encode())
            await_output(run, answer)
        assert termios.tcgetattr(terminal)[3] & termios.ECHO
        assert not re.search("x(app|oxb)-(sandbox|other)", run.output())
        assert "listening on 127.0.0.1:" in run.output()
        assert dotenv.read_bytes().decode() == (
            f"# mine\r\nWORDLE_GOLF_TICK_SECONDS=1\nSLACK_APP_TOKEN={APP_TOKEN}\n"
            f"SLACK_BOT_TOKEN={BOT_TOKEN}\n")
        assert stat.S_IMODE(dotenv.stat().st_mode) == 0o600

        assert sandbox.share("alice", 3)["status"] == 200
        wait_until(lambda: sandbox.posts("hole_scored"), "the reply")
        wait_until(lambda: doctor(checkout, sandbox)[0] == 0, "a healthy bot", 60)
        press_ctrl_c(run, checkout)
    status, output = doctor(checkout, sandbox)
    assert status != 0 and "The bot is not running" in output
    with make(checkout, "selftest", CHANNEL="CWORDLE", MEMBER="UBOB",
              **settings_for(sandbox)) as run:
        assert run.wait(120) == 0 and re.search("^ok +direct", run.output(), re.M)


def test_backup_and_restore_with_the_bot_running_and_stopped(checkout, sandbox):
    def made(goal, **settings):
        with make(checkout, goal, **settings) as run:
            assert run.wait(120) == 0, run.output()
            return run.output().strip()

    def plays(channel):
        return f"T1 {channel}," in made("status")

    (checkout / ".env").write_text(f"SLACK_APP_TOKEN={APP_TOKEN}\nSLACK_BOT_TOKEN={BOT_TOKEN}\n")
    with make(checkout, "run", **settings_for(sandbox)) as run:
        await_output(run, "(?s)(?=.*backed up to)(?=.*catching up)")
        empty = made("backup")
        assert sandbox.share("alice", 3)["status"] == 200
        subprocess.run([ROOT / "deploy/scripts/run.sh", "stop"], cwd=checkout, check=True, env={
            "PATH": os.environ["PATH"], "WORDLE_GOLF_DATA": checkout.parent / "data"})
        assert run.wait(60) == 0
    played = made("backup")
    made("restore", FILE=empty)
    assert not plays("CWORDLE") and not left_running(checkout)
    with make(checkout, "run", **settings_for(sandbox)) as run:
        await_output(run, "catching up")
        made("restore", FILE=played)
        assert plays("CWORDLE")
        press_ctrl_c(run, checkout)


def test_giving_up_changes_nothing(checkout, sandbox):
    before = f"SLACK_APP_TOKEN={APP_TOKEN}\n"
    (checkout / ".env").write_text(before)
    with make(checkout, "connect", stdin=subprocess.PIPE, **settings_for(sandbox)) as run:
        run.communicate(b"\n", 120)
        assert run.returncode != 0
        assert re.search("keep the one.*Slack takes.*is unchanged", run.output(), re.S)
    assert (checkout / ".env").read_text() == before


def test_connect_keeps_the_settings_of_a_utf_16_file(checkout, sandbox, database):
    dotenv = checkout / ".env"
    dotenv.write_text("# café\nSLACK_BOT_TOKEN=xoxb-old\nWORDLE_GOLF_TICK_SECONDS=7\n", "utf-16")
    with make(checkout, "connect", stdin=subprocess.PIPE, DATABASE_URL=database.url,
              **settings_for(sandbox)) as run:
        run.stdin.write(f"{APP_TOKEN}\n{BOT_TOKEN}\n".encode())
        run.stdin.flush()
        await_output(run, "(?s)a tick every 7 s.*catching up")
        press_ctrl_c(run, checkout)
    assert dotenv.read_text("utf-8") == (
        f"# café\nWORDLE_GOLF_TICK_SECONDS=7\nSLACK_APP_TOKEN={APP_TOKEN}\n"
        f"SLACK_BOT_TOKEN={BOT_TOKEN}\n")
