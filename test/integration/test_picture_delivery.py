"""The scorecard picture follows a result, once, and the result owes it nothing."""

import base64
import json
import os
import shutil

import pytest

from harness.process import wait_until

STEPS = ("files.getUploadURLExternal", "upload", "files.completeUploadExternal")


def one_hole_rounds(stack, *channels):
    """Alice plays a round of one hole in each channel, whose result is due next morning."""
    for channel in channels:
        stack.slack.share("alice", 3, channel=channel)
    stack.settle()
    stack.sql("UPDATE formats SET holes = 1")


def uploads(slack, **wanted):
    return slack.activity(kind="upload", **wanted)


@pytest.fixture
def program(stack, tmp_path):
    """Lays the server out as a package does. Gives the path of its missing scorecard program."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "libexec/wordle-golf").mkdir(parents=True)
    stack.program = shutil.copy(stack.program, tmp_path / "bin")
    return tmp_path / "libexec/wordle-golf/wordle-golf-scorecard"


def write_script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def test_the_picture_shows_the_stored_round(app, slack):
    slack.add_user("bob", display_name="<!channel> 李")
    for scores in ({"alice": 3, "bob": "X"}, {"alice": 5}, {"alice": 2, "bob": 4}):
        for user, score in scores.items():
            slack.share(user, score)
        app.settle()
        slack.morning()
    [upload] = uploads(slack)
    assert (upload["channel"], upload["title"]) == ("CWORDLE", "Round 1 scorecard")
    assert upload["alt_txt"] == ("Golf scorecard of round 1, 3 holes: 1. alice, total 10; "
                                 "2. &lt;!channel&gt; 李, total 18.")
    png = base64.b64decode(upload["base64"])
    assert png.startswith(b"\x89PNG") and png.endswith(b"IEND\xaeB`\x82")


def test_the_program_gets_the_round_and_nothing_else(stack, program, tmp_path):
    write_script(program, f"""cd '{tmp_path}'; cat >input; env >environment; echo >>runs
        ls /proc/self/fd >descriptors; printf '\\211PNG\\r\\n\\032\\n'""")
    stack.start_server()
    slack = stack.slack
    players = [slack.add_user(f"p{n:02}", display_name=f"{n:02}" + "&" * 70) for n in range(21)]
    for player in players:
        slack.share(player, "X")
    slack.advance(days=1)
    slack.share(players[0], 2)
    stack.settle()
    stack.sql("UPDATE formats SET holes = 2")
    slack.morning()

    drawn = json.loads((tmp_path / "input").read_text())
    assert (drawn["puzzles"], len(drawn["players"]), drawn["more"]) == ([2011, 2012], 21, 0)
    assert [(each["rank"], each["scores"], each["missed"]) for each in drawn["players"][:3]] == [
        (1, [7, 2], [False, False]), (2, [7, 7], [False, True]), (2, [7, 7], [False, True])]
    environment = (tmp_path / "environment").read_text()
    assert "SECRET" not in environment and "xoxb" not in environment
    assert "DATABASE_URL" not in environment
    assert len((tmp_path / "descriptors").read_text().split()) == 4  # the fourth is ls's own
    assert (tmp_path / "runs").read_text() == "\n"
    [upload] = uploads(slack)
    assert upload["alt_txt"].endswith("; and 19 more.")


def test_a_broken_program_costs_only_the_picture(stack, program):
    stack.start_server()
    one_hole_rounds(stack, "CWORDLE")
    faults = {None: "is neither beside the server", "exit 3": "exited with 3",
              "echo text": "wrote no PNG", "exec cat /dev/zero": "wrote more than 4 MiB"}
    for results, (script, complaint) in enumerate(faults.items(), 1):
        if script:
            write_script(program, script)
            stack.slack.share("alice", 3)
        stack.slack.morning()
        assert len(stack.slack.posts("round_finished")) == results
        assert complaint in stack.server.log()
    assert stack.slack.calls(method=STEPS[0]) == []


def test_a_hung_program_is_killed_and_no_post_waits_for_it(stack, program, tmp_path):
    pid_file = tmp_path / "pid"
    write_script(program, f"[ -e '{pid_file}' ] && exit 1; echo $$ >'{pid_file}'; exec sleep 60")
    stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=2)
    one_hole_rounds(stack, "CWORDLE")
    stack.slack.midnight()
    stack.slack.advance(hours=8)
    stack.slack.control("tick")
    pid = int(wait_until(lambda: pid_file.exists() and pid_file.read_text(), "the program"))
    assert len(stack.slack.posts("round_finished")) == 1
    stack.settle()
    assert "ran out of time" in stack.server.log()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_faults_of_the_upload_never_double_the_picture(app, slack):
    one_hole_rounds(app, "CWORDLE")
    slack.fault(STEPS[0], "429", retry_after=1)
    slack.fault(STEPS[1], "500")
    slack.fault(STEPS[2], "accept_drop")
    slack.morning()
    assert len(uploads(slack)) == 1
    assert [len(slack.calls(method=step)) for step in STEPS] == [2, 2, 1]

    slack.share("alice", 4)
    slack.fault(STEPS[0], "error", error="missing_scope")
    slack.morning()
    assert (len(slack.posts("round_finished")), len(uploads(slack))) == (2, 1)
    assert len(slack.calls(method=STEPS[0])) == 3
