"""The real 0.1.0, built from the history, hands over a game with work of every kind under way.

Slack is played by that release's sandbox, which grants only the scopes that it asked for.
"""

import json
import os
import re
import subprocess

import pytest
from harness import ROOT, Stack, instant, wait_until
from harness.server import PROGRAM
from test_dumps import cut_to

RELEASE = "b3216b8"
POST = "chat.postMessage"
HISTORY = "conversations.history"


@pytest.fixture
def stack(database, tmp_path):
    if subprocess.run(f"git cat-file -e {RELEASE}", shell=True, cwd=ROOT).returncode != 0:
        pytest.skip(f"0.1.0 is built from commit {RELEASE}, which takes git and the whole history")
    tree = f"build/release-{RELEASE}"
    subprocess.run(f"git archive --prefix={tree}/ {RELEASE} | tar -x && make -C {tree}",
                   shell=True, cwd=ROOT, env={"PATH": os.environ["PATH"]}, check=True)
    with Stack(database, tmp_path, ROOT / tree / "build") as started:
        yield started


def play_day(slack, day, alice, bob):
    slack.set_clock(f"2026-12-{day} 08:01")
    return [slack.share("alice", alice), slack.share("bob", bob)]


def leave_work_under_way(slack):
    """Returns the keys of the posts that are owed, the one in doubt among them."""
    for day in range(20):
        slack.share("dave", 4, ts=f"{instant('2024-03-01 12:00') + day * 86400}.000100",
                    delivery="never")
    for day in (21, 22, 23):
        play_day(slack, day, alice=3, bob=4)
        slack.catch_up()
    slack.share("erin", 5, channel=slack.add_channel("other"))
    slack.command("erin", "remind 08:00", channel="COTHER")
    slack.midnight()

    slack.command("alice", "room new Lunch words=quite")
    for user, button in (("bob", "Join"), ("alice", "Start"), ("alice", "Guess")):
        slack.settle()
        slack.press(user, button)
    slack.settle()
    slack.submit("alice", "speed")  # her board stays open
    slack.settle()

    slack.cap_pages(5)
    slack.fault(HISTORY, "429", retry_after=1, skip=2, count=-1)
    slack.command("alice", "import")
    wait_until(lambda: slack.calls(method=HISTORY, fault="429"), "the import to be put off")
    slack.set_clock("2026-12-24 07:59")
    slack.fault(POST, "accept_drop", channel=slack.add_channel("doubt"))
    doubtful = slack.share("dave", 2, channel="CDOUBT")
    wait_until(lambda: slack.calls(fault="accept_drop"), "a post in doubt")
    slack.fault(POST, "429", retry_after=1, count=-1)
    slack.set_clock("2026-12-24 08:00")
    wait_until(lambda: slack.tick()["remaining"] == 0, "the morning")
    return ["CWORDLE:result:1", "COTHER:standings:2014", f"CDOUBT:share:{doubtful['ts']}",
            *(f"CWORDLE:share:{sent['ts']}" for sent in play_day(slack, 24, alice=5, bob=2))]


def play_on(stack, owed):
    slack = stack.slack
    slack.catch_up()
    keys = [post["metadata"]["event_payload"]["key"] for post in slack.posts()]
    assert [keys.count(key) for key in owed] == [1] * 5
    assert [message["to"] for message in slack.activity(kind="dm")] == ["UERIN"]
    assert len(slack.activity(kind="upload")) == 1
    [progress] = slack.posts("history_imported")
    assert "finished: 20 new scores" in slack.activity(kind="update", ts=progress["ts"])[-1]["text"]

    [card] = slack.posts("room_opened")
    slack.press("bob", "Guess", ts=card["ts"])
    for user in ("bob", "alice"):
        slack.settle()
        slack.submit(user, "quite")
    slack.settle()
    text = slack.activity(kind="update", ts=card["ts"])[-1]["text"]
    assert "1. <@UBOB> solved it in 1" in text and "2. <@UALICE> solved it in 2" in text

    for day in (25, 26):
        play_day(slack, day, alice=3, bob=4)
        slack.catch_up()
    slack.morning()
    [_, result] = slack.posts("round_finished")
    assert "<@UBOB> wins with 10" in result["text"]
    assert [(each["winners"], [card["scores"] for card in each["cards"]])
            for each in stack.export_channel()["rounds"]] == [
        (["UALICE"], [[3, 3, 3], [4, 4, 4]]), (["UBOB"], [[2, 4, 4], [5, 3, 3]])]
    # That sandbox lacks one method, which needs no new scope.
    assert {call["outcome"] for call in slack.calls() if not call.get("fault")} == {
        "ok", "unknown_method"}
    assert set(re.findall(r"(\S+): unknown_method", stack.server.log())) == {
        "conversations.members"}


@pytest.mark.slow
def test_the_releases_game_opens_and_plays_on(stack, tmp_path):
    stack.start_server()
    owed = leave_work_under_way(stack.slack)
    stack.server.stop()
    assert sorted(stack.sql("SELECT kind FROM outbox")) == [
        ("import",), *[("post",)] * 5, ("reminder",)]
    assert stack.sql("SELECT channel FROM lanes WHERE in_doubt") == [("CDOUBT",)]
    exported = tmp_path / "export.json"
    exported.write_text(stack.run("export").stdout, encoding="utf-8")

    stack.slack.clear_faults()
    stack.slack.advance(minutes=5)
    release = stack.program
    stack.program = stack.server.program = PROGRAM
    stack.server.start()
    play_on(stack, owed)

    stack.program = release
    for subcommand in ("serve", "migrate", "export"):
        refusal = stack.run(subcommand)
        assert refusal.returncode == 1
        assert "migration 7 (fair_rounds)" in refusal.stderr
        assert "it would announce wrong results. Upgrade" in refusal.stderr

    stack.program, stack.database = PROGRAM, stack.database.create_database()
    assert stack.run("restore", exported).returncode == 0
    then = json.loads(exported.read_bytes())
    assert cut_to(stack.export(), then) == then
