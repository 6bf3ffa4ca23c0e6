"""The scripts behind `make run`: the settings they hand the server, and the cluster they keep."""
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg2
import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "deploy" / "scripts"
SECRETS = {"SLACK_SIGNING_SECRET": "signing", "SLACK_BOT_TOKEN": "xoxb-test"}
OWN_DATABASE = {"DATABASE_URL": "host=/nonexistent"}

# Takes the server's place, to show the environment that it was given.
RECORDER = f"""#!{sys.executable}
import json, os, signal
print(json.dumps(dict(os.environ)), flush=True)
if "KEEP_SERVING" in os.environ:
    signal.pause()
"""


@pytest.fixture
def checkout():
    # Not tmp_path, which Postgres's user cannot enter when the tests run as root.
    with tempfile.TemporaryDirectory() as name:
        path = Path(name)
        path.chmod(0o755)
        (path / "build").mkdir()
        (path / "build" / "wordle-golf").write_text(RECORDER)
        (path / "build" / "wordle-golf").chmod(0o755)
        yield path


def launch(checkout, settings, *arguments):
    return subprocess.Popen(
        [SCRIPTS / "run.sh", *arguments], cwd=checkout, text=True, start_new_session=True,
        env={"PATH": os.environ["PATH"], "WORDLE_GOLF_DATA": str(checkout / "data"), **settings},
        stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        # A script's background job ignores SIGINT, and a shell that inherits that cannot trap it.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))


def server_settings(process):
    return next(json.loads(line) for line in process.stdout if line.startswith("{"))


def served_with(checkout, settings):
    with launch(checkout, settings) as process:
        given = server_settings(process)
    assert process.returncode == 0
    return given


def refusal(checkout, settings, *arguments):
    process = launch(checkout, settings, *arguments)
    _, errors = process.communicate(timeout=60)
    assert process.returncode == 1
    return errors


def query(url, statement):
    connection = psycopg2.connect(url)
    try:
        with connection, connection.cursor() as cursor:
            cursor.execute(statement)
            return cursor.fetchone()[0]
    finally:
        connection.close()


@pytest.mark.parametrize("given, missing", [
    ("SLACK_BOT_TOKEN", "SLACK_SIGNING_SECRET"),
    ("SLACK_SIGNING_SECRET_FILE", "SLACK_BOT_TOKEN"),
    ("SLACK_SIGNING_SECRET SLACK_CLIENT_ID",
     "SLACK_CLIENT_SECRET WORDLE_GOLF_TOKEN_KEY WORDLE_GOLF_URL"),
    ("WORDLE_GOLF_URL",
     "SLACK_SIGNING_SECRET SLACK_CLIENT_ID SLACK_CLIENT_SECRET WORDLE_GOLF_TOKEN_KEY"),
])
def test_some_secrets_name_the_rest(checkout, given, missing):
    assert f"Missing: {missing}\n" in refusal(checkout, dict.fromkeys(given.split(), "x"))
    assert not (checkout / "data").exists()


def test_serving_slack_ticks_and_makes_up_a_cron_secret(checkout):
    first, second = (served_with(checkout, SECRETS | OWN_DATABASE) for _ in range(2))
    assert first["WORDLE_GOLF_TICK_SECONDS"] == "60"
    assert len(first["CRON_SECRET"]) >= 32 and first["CRON_SECRET"] != second["CRON_SECRET"]
    assert first["DATABASE_URL"] == OWN_DATABASE["DATABASE_URL"]
    assert not (checkout / "data/slack").exists()


def test_dotenv_is_data_and_yields_to_the_environment(checkout):
    (checkout / ".env").write_bytes("\r\n".join([
        "\ufeffexport SLACK_SIGNING_SECRET = \"$(touch ran) `touch ran` # '\"  # a comment",
        "",
        "# SLACK_CLIENT_ID=1",
        "SLACK_CLIENT_SECRET=",
        "SLACK_BOT_TOKEN=from-the-file",
        "CRON_SECRET_FILE='/run/cron secret'",
        "PORT=1",
        "BASH_ENV=elsewhere",
        "DATABASE_URL=host=/nonexistent password=a#b  # no final newline",
    ]).encode())
    given = served_with(checkout, {"PORT": "0", "SLACK_BOT_TOKEN_FILE": "/run/token"})
    assert given["SLACK_SIGNING_SECRET"] == "$(touch ran) `touch ran` # '"
    assert given["CRON_SECRET_FILE"] == "/run/cron secret"
    assert given["DATABASE_URL"] == "host=/nonexistent password=a#b"
    assert given["PORT"] == "0"
    assert not given.keys() & {"SLACK_BOT_TOKEN", "CRON_SECRET", "SLACK_CLIENT_SECRET", "BASH_ENV"}
    assert not (checkout / "ran").exists()


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_dotenv_may_be_utf_16_and_set_up_the_network(checkout, encoding, mark):
    settings = SECRETS | OWN_DATABASE | {
        "SSL_CERT_FILE": "/étc/ca.pem", "HTTPS_PROXY": "a", "https_proxy": "b", "ALL_PROXY": "c",
        "all_proxy": "d", "NO_PROXY": "e"}
    lines = "".join(f"{name}={value}\r\n" for name, value in settings.items())
    (checkout / ".env").write_bytes((mark + lines).encode(encoding))
    assert served_with(checkout, {}).items() >= settings.items()


@pytest.mark.parametrize("line", ["xoxb-secret", "SLACK_BOT_TOKEN='xoxb-secret"])
def test_bad_dotenv_line_is_named_but_not_shown(checkout, line):
    (checkout / ".env").write_text(f"PORT=0\n{line}\n")
    errors = refusal(checkout, {})
    assert ".env:2:" in errors and "xoxb-secret" not in errors


def test_chat_needs_a_running_sandbox(checkout):
    assert "No sandbox is running" in refusal(checkout, {}, "chat")


def test_private_cluster_has_one_run_stops_on_ctrl_c_and_keeps_its_data(checkout):
    with launch(checkout, SECRETS | {"KEEP_SERVING": "1"}) as process:
        try:
            url = server_settings(process)["DATABASE_URL"]
            assert query(url, "CREATE TABLE kept AS SELECT 7 AS score; SHOW listen_addresses") == ""
            assert "Another `make run`" in refusal(checkout, SECRETS)
        finally:
            os.killpg(process.pid, signal.SIGINT)
    assert process.returncode == 0
    with pytest.raises(psycopg2.OperationalError):
        psycopg2.connect(url)

    # As after a power cut, when the pid has gone to some other process.
    pid_file = checkout / "data" / "slack" / "postgres" / "data" / "postmaster.pid"
    pid_file.write_text(f"{os.getpid()}\n")
    with launch(checkout, SECRETS | {"KEEP_SERVING": "1", "PGHOSTADDR": "invalid"}) as process:
        try:
            given = server_settings(process)
            assert "PGHOSTADDR" not in given
            assert query(given["DATABASE_URL"], "SELECT score FROM kept") == 7
        finally:
            process.terminate()
    assert not pid_file.exists()
