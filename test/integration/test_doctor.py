"""`wordle-golf doctor` names each failure, says what to do, and exits non-zero."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness.install import MANY, TOKEN_KEY, install
from harness.sandbox import BOT_TOKEN
from harness.server import PROGRAM


def failures(stack, **settings):
    """The text of each failed check, by its name."""
    done = stack.run("doctor", **settings)
    found = re.findall(r"^FAIL +(\w+) +(.*\n(?: .*\n)+)", done.stdout, re.M)
    assert len(found) == done.stdout.count("FAIL"), "a failure has no remedy:\n" + done.stdout
    assert done.returncode == (1 if found else 0), done.stdout + done.stderr
    assert not re.search(f"{BOT_TOKEN}|{TOKEN_KEY}|hunter2", done.stdout + done.stderr)
    return {check: "".join(text for name, text in found if name == check) for check, _ in found}


def only(check, found):
    assert list(found) == [check], found
    return found[check]


def test_from_an_empty_database_to_a_healthy_server(stack):
    slack = stack.slack
    assert "wordle-golf migrate" in only("postgres", failures(stack))
    assert stack.sql("SELECT FROM pg_tables WHERE schemaname = 'public'") == []
    stack.start_server()
    assert "WORDLE_GOLF_TICK_SECONDS" in only("tick", failures(stack))
    slack.tick()
    assert failures(stack) == {}

    found = only("settings", failures(stack, CRON_SECRET=None, PORT="eighty"))
    assert "CRON_SECRET" in found and "PORT" in found
    nowhere = f"host={stack.directory} password=hunter2"
    assert "Start Postgres" in only("postgres", failures(stack, DATABASE_URL=nowhere))
    assert "invalid_auth" in only("token", failures(stack, SLACK_BOT_TOKEN="xoxb-other"))
    slack.fault("auth.test", "drop")
    assert "SLACK_API_URL" in only("token", failures(stack))

    slack.share("alice", 4)
    slack.settle()
    other = slack.add_team("T2")["token"]
    assert "channels of T1" in only("token", failures(stack, SLACK_BOT_TOKEN=other))

    scopes = slack.control("scopes")["scopes"]
    slack.add_team("T1", scopes=scopes.replace("chat:write", "chat:write.public"))
    slack.advance(minutes=40)
    found = failures(stack)
    assert list(found) == ["scopes", "tick"]
    assert "lacks chat:write\n" in found["scopes"]
    assert re.search(r"4\d minutes ago", found["tick"])

    slack.add_team("T1", scopes=scopes.replace("im:history,", ""))  # it may do without this one
    assert list(failures(stack)) == ["tick"]
    assert "hears no direct messages" in stack.run("doctor").stdout

    slack.add_team("T1", scopes="")  # as behind a proxy that drops the header
    assert list(failures(stack)) == ["tick"]


def test_many_workspaces(stack):
    slack = stack.slack
    stack.start_server(**MANY)
    slack.tick()
    assert failures(stack, **MANY) == {}
    install(stack, "T1")
    install(stack, "T2")
    slack.share("alice", 4)
    slack.settle()
    assert failures(stack, **MANY) == {}

    found = only("token", failures(stack, **{**MANY, "WORDLE_GOLF_TOKEN_KEY": "ab" * 32}))
    assert "WORDLE_GOLF_TOKEN_KEY does not open the token of T1, T2" in found
    found = only("settings", failures(stack, **{**MANY, "WORDLE_GOLF_TOKEN_KEY": "hunter2"}))
    assert "openssl rand -hex 32" in found

    slack.control("revoke", team="T2", delivery="never")
    stack.sql("DELETE FROM installations WHERE team = 'T1'")
    found = only("token", failures(stack, **MANY))
    assert "refuses the token of T2: token_revoked" in found and "no token for T1" in found


def test_a_signing_secret_that_cannot_be_one(app, slack):
    slack.tick()
    for secret, mistake in (('"hunter2"', "quotes"), ("hunter2 # from Slack", "a comment"),
                            (BOT_TOKEN, "holds a token")):
        assert mistake in only("settings", failures(app, SLACK_SIGNING_SECRET=secret))


def test_a_token_in_quotes_is_named_as_such(app):
    for name in ("SLACK_APP_TOKEN", "SLACK_BOT_TOKEN"):
        assert f"{name} has quotes" in app.run("doctor", **{name: '"hunter2"'}).stdout


def test_the_picture_needs_its_program_and_fonts(app, slack, tmp_path):
    def with_fonts(*patterns):
        fonts = Path(tempfile.mkdtemp(dir=tmp_path))
        for font in (font for each in patterns for font in Path("/usr/share/fonts").rglob(each)):
            (fonts / font.name).symlink_to(font)
        (fonts / "fonts.conf").write_text(
            f"<fontconfig><dir>{fonts}</dir><cachedir>{fonts}/cache</cachedir></fontconfig>")
        return {"FONTCONFIG_FILE": fonts / "fonts.conf"}

    slack.tick()
    done = app.run("doctor", **with_fonts("NotoSans-Regular.ttf", "NotoSansThai-Regular.ttf"))
    [missing] = re.findall(r"^note +picture +no font can draw names in: (.*)", done.stdout, re.M)
    assert done.returncode == 0 and "Chinese, Japanese, Korean, emoji" in missing
    assert "Thai" not in missing and "Greek" not in missing
    assert "finds no font" in only("picture", failures(app, **with_fonts()))

    alone = subprocess.run([shutil.copy(PROGRAM, tmp_path), "doctor"], env=app.environment(),
                           capture_output=True, text=True)
    assert alone.returncode == 1 and "FAIL  picture" in alone.stdout
    assert "FAIL  reader" in alone.stdout and re.search("^ok +reader", done.stdout, re.M)
