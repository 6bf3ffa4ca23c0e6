"""`wordle-golf selftest` sends one of everything, and reports whatever Slack makes of it."""

import json
import re

import pytest

from harness.install import MANY, install
from harness.sandbox import BOT_TOKEN

CHECKS = ["channel", "reply", "reaction", "standings", "result", "card", "update", "room",
          "picture", "note", "direct", "home", "history", "thread"]


def selftest(stack, *options, channel="CWORDLE", **settings):
    """The text under each verdict and check."""
    done = stack.run("selftest", "--channel", channel, *options, **settings)
    lines = re.findall(r"^(ok|FAIL|warn|skip) +(\w+) +(.*\n(?: {16}.*\n)*)", done.stdout, re.M)
    found = {(verdict, check): text for verdict, check, text in lines}
    assert done.returncode == (1 if failures(found) else 0), done.stdout + done.stderr
    assert BOT_TOKEN not in done.stdout + done.stderr
    return found


def failures(found):
    return {check: text for (verdict, check), text in found.items() if verdict == "FAIL"}


def test_it_sends_one_of_everything_and_a_serving_bot_stores_nothing(app, slack):
    before = app.export()["channels"]
    found = selftest(app, "--user", "UALICE", DATABASE_URL=None, CRON_SECRET=None)
    assert list(found) == [("ok", check) for check in CHECKS]
    assert {call["outcome"] for call in slack.calls()} == {"ok"}
    assert {entry["kind"] for entry in slack.activity()} == {
        "post", "update", "reaction", "upload", "ephemeral", "dm", "view"}
    posts = json.dumps([post["text"] for post in slack.posts()])
    assert "<!here>" not in posts and len(set(re.findall(r"<@(\w+)>", posts))) == 1
    [home] = slack.activity(kind="view")
    assert {"table", "input"} <= {block["type"] for block in home["view"]["blocks"]}
    assert json.dumps(slack.posts()).count('"type": "table"') == 4
    [update] = slack.activity(kind="update")
    assert json.dumps(update["blocks"]).count("ran out of guesses") == 49

    assert slack.press("alice", "Rematch")["status"] == 200
    app.settle()
    assert app.export()["channels"] == before and app.sql("SELECT FROM rooms") == []


@pytest.mark.parametrize("check, method, skip", [
    ("reply", "chat.postMessage", 1), ("standings", "chat.postMessage", 3),
    ("reaction", "reactions.add", 0), ("update", "chat.update", 0),
    ("picture", "files.getUploadURLExternal", 0), ("picture", "files.completeUploadExternal", 0),
    ("note", "chat.postEphemeral", 0), ("history", "conversations.history", 0),
    ("thread", "conversations.replies", 0),
])
def test_a_refusal_is_reported_in_slacks_words_and_the_rest_goes_on(stack, check, method, skip):
    remark = "[ERROR] too long \x1b[2J[json-pointer:/blocks/0]"
    stack.slack.fault(method, "error", skip=skip, error="invalid_blocks",
                      response_metadata={"messages": [remark]})
    found = selftest(stack, "--user", "UALICE")
    [(failed, text)] = failures(found).items()
    assert failed == check and f"{method}: invalid_blocks" in text
    assert json.dumps(remark).lower() in text.lower()
    assert [name for _, name in found] == CHECKS


@pytest.mark.parametrize("check, method, fault, complaint", [
    ("history", "conversations.history", {"fields": {"messages": []}}, "6 of 6 keys"),
    ("thread", "conversations.replies", {"fields": {"messages": []}}, "1 of 1 keys"),
    ("reply", "chat.postMessage", {"fields": {"ts": None}, "skip": 1}, "no ts"),
    ("picture", "files.getUploadURLExternal", {"fields": {"upload_url": None}}, "no upload_url"),
    ("picture", "upload", {"kind": "500"}, "HTTP 500"),
    ("token", "auth.test", {"fields": {"bot_id": None}}, "not a bot's"),
])
def test_an_answer_that_falls_short_fails(stack, check, method, fault, complaint):
    stack.slack.fault(method, **{"kind": "amend"} | fault)
    [(failed, text)] = failures(selftest(stack)).items()
    assert failed == check and complaint in text


def test_a_warning_is_shown_and_limits_are_waited_out(stack):
    stack.slack.fault("chat.update", "amend", fields={"warning": "message_truncated"})
    stack.slack.fault("chat.postMessage", "429", skip=2, retry_after=1)
    stack.slack.cap_pages(3)
    found = selftest(stack)
    assert failures(found) == {} and "message_truncated" in found["warn", "update"]
    assert "--user" in found["skip", "private"]


def test_it_stops_at_a_bad_token_or_channel(stack):
    assert "invalid_auth" in failures(selftest(stack, SLACK_BOT_TOKEN="xoxb-other"))["token"]
    [(line, text)] = selftest(stack, channel="CNOWHERE").items()
    assert line == ("FAIL", "channel") and "channel_not_found" in text and "/invite" in text
    for options in ([], ["--channel", "#wordle"], ["--channel", "wordle"],
                    ["--channel", "CWORDLE", "--user", "alice"]):
        refused = stack.run("selftest", *options)
        assert refused.returncode == 2 and "an id such as" in refused.stderr
    refused = stack.run("selftest", "--channel", "CWORDLE", SLACK_BOT_TOKEN=None)
    assert refused.returncode == 1 and "SLACK_BOT_TOKEN" in refused.stderr
    assert stack.slack.activity() == []


def test_with_many_workspaces_it_takes_the_named_ones_token(stack):
    stack.start_server(**MANY)
    install(stack, "T1")
    assert failures(selftest(stack, "--team", "T1", **MANY)) == {}
    for options, status, complaint in (([], 2, "needs --team"), (["--team", "T9"], 1, "no token")):
        refused = stack.run("selftest", "--channel", "CWORDLE", *options, **MANY)
        assert refused.returncode == status and complaint in refused.stderr
