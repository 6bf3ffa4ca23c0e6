"""/wordle forget-me leaves no trace in the database."""

import subprocess

from harness.postgres import SCRIPT
from harness.process import wait_until
from harness.sandbox import share_text

NAME = "Zoë <Quux>"


def traces(app, messages=()):
    """The lines of a dump that could lead to Alice."""
    dump = subprocess.run([SCRIPT, "exec", "pg_dump", "--data-only", app.database.url],
                          check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    clues = ["UALICE", "alice", "Quux", "Asia/Tokyo"]
    clues += [clue for sent in messages for clue in (sent["ts"], sent["ts"].replace(".", ""))]
    return [line for line in dump.splitlines() if any(clue in line for clue in clues)]


def forget(slack, user="alice"):
    slack.command(user, "forget-me")
    assert slack.press(user, "Erase me")["status"] == 200


def test_nothing_brings_a_forgotten_player_back(app, slack):
    slack.add_user("alice", display_name=NAME, tz="Asia/Tokyo")
    other = slack.add_channel("other", is_member=False)
    slack.invite("alice", channel=other)
    slack.command("alice", "remind 18:00")
    sent = [slack.share("alice", 2, channel=other), slack.share("alice", 5, puzzle=1000)]
    slack.share("bob", 6)
    for _ in range(3):
        sent += [slack.share("alice", 3), slack.share("alice", 1)]
        app.settle()
        slack.morning()
    for user, text in (("alice", "stats"), ("alice", "room new words=quite"), ("bob", "room join"),
                       ("alice", "room start"), ("alice", "guess speed")):
        slack.command(user, text)
    assert app.sql("SELECT guesses FROM room_players WHERE player = 'UALICE'") == [("speed",)]
    sent += [slack.share("alice", 4), slack.share("alice", 6, channel=other, delivery="held")]
    app.settle()
    before = app.export_channel()
    assert traces(app, sent)

    slack.command("alice", "forget-me")
    slack.press("alice", "Erase me", override={"value": "UBOB"})
    app.settle()
    assert app.export_channel() == before
    forget(slack)
    app.settle()
    assert traces(app, sent) == []
    [winner] = app.export_channel()["rounds"][0]["winners"]
    assert winner.startswith("ANON")
    assert app.export_channel()["rounds"][0]["cards"] == [
        {"user": winner, "scores": [3, 3, 3], "total": 9},
        {"user": "UBOB", "scores": [6, 7, 7], "total": 20}]

    mark = slack.mark()
    scores = app.export_channel()["submissions"]
    for message in sent:
        slack.deliver(message)
    slack.edit(sent[1]["ts"], share_text(slack.puzzle(), 1))
    slack.rename("alice", NAME + " II")
    slack.morning()
    for channel in ("CWORDLE", other):
        slack.command("bob", "import", channel=channel)
    app.settle()
    assert traces(app, sent) == []
    assert app.export_channel()["submissions"] == scores
    [standings] = slack.posts("standings_posted", since=mark, channel="CWORDLE")
    assert "Anonymous player" in standings["text"]
    assert not [call for call in slack.calls() if "ANON" in str(call["args"])]


def test_what_is_waiting_to_be_sent_forgets_them_but_no_result_is_lost(app, slack):
    slack.add_user("alice", display_name=NAME)
    gone, long = slack.add_channel("gone"), slack.add_channel("long")
    for channel in ("CWORDLE", gone, long):
        slack.share("alice", 2, channel=channel)
        slack.share("bob", 4, channel=channel)
    app.settle()
    app.sql("UPDATE formats SET holes = 1 WHERE channel <> %s", long)
    app.sql("UPDATE channels SET replies = 'reaction' WHERE channel = %s", long)
    slack.midnight()

    mark = slack.mark()
    slack.fault("chat.postMessage", "error", error="not_in_channel", channel=gone)
    for method in ("chat.postMessage", "chat.postEphemeral", "reactions.add"):
        slack.fault(method, "429", retry_after=1, count=-1)
    slack.advance(hours=8)
    slack.control("tick")
    wait_until(lambda: app.sql("SELECT 1 FROM held_posts"), "a held result")
    sent = [slack.share("alice", 3), slack.share("alice", 4), slack.share("alice", 3, channel=long)]
    slack.share("bob", 5)
    forget(slack)
    assert traces(app, sent) == []

    slack.clear_faults()
    slack.advance(minutes=1)
    slack.invite("bob", channel=gone)
    slack.catch_up()
    results = slack.posts("round_finished", since=mark)
    assert sorted(result["channel"] for result in results) == [gone, "CWORDLE"]
    assert all("Anonymous player wins" in result["text"] for result in results)
    [reply] = slack.posts("hole_scored", since=mark)
    assert "<@UBOB>" in reply["text"]
    assert traces(app, sent) == []
