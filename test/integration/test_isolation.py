"""No command, button or view of one workspace reads or changes another's data.

T1 and T2 have the same channel and user ids. Everything is tried from T2.
"""

import json
import re

import pytest

from harness.install import MANY, install, team_tables

SECRETS = re.compile("zebra|Marquesas|hideout|fjord", re.I)  # T1's names, zone, room and word
READS = ["help", "rules", "settings", "standings", "card", "card <@UBOB>", "stats",
         "stats <@UCAROL>", "leaders all", "history", "remind", "room list", "guess",
         "cup", "round 1", "vs <@UBOB>", "games", "organiser", "match", "matches", "teams",
         "champions", "records", "year", "link"]
WRITES = ["merge Ada <@UBOB>", "import undo", "export", "team add Reds <@UBOB>", "link off",
          "setup", "set holes 9", "set timezone Asia/Tokyo", "void <@UBOB>", "unvoid <@UBOB>",
          "void <@UCAROL>", "remind 19:00", "remind off", "import", "room join lair",
          "room start", "guess crane", "room end", "room rematch", "room leave", "play",
          "void me", "correct <@UBOB> today 1", "organiser <@UBOB>", "skip friday",
          "unskip friday", "away until friday", "back", "end-round",
          "disqualify <@UBOB> from 1 Dec", "reinstate <@UBOB>", "caddie crane",
          "forget-me"]


def stored(stack, team):
    return {table: sorted(stack.sql(f"SELECT t::text FROM {table} t WHERE team = %s", team))
            for table in team_tables(stack)}


def buttons_in(value):
    """Each (action_id, value) anywhere in some JSON."""
    if isinstance(value, dict):
        found = {(value["action_id"], value.get("value", ""))} if "action_id" in value else set()
        return found.union(*map(buttons_in, value.values()))
    return set().union(*map(buttons_in, value)) if isinstance(value, list) else set()


@pytest.fixture
def app(stack):
    """T1 has a result, a live round, settings, a reminder and a game in a room. T2 has less."""
    slack = stack.slack
    stack.start_server(**MANY)
    for player in ("alice", "bob", "carol"):
        slack.add_user(player, display_name=f"zebra-{player}")
    for team in ("T1", "T2"):
        install(stack, team)
        slack.invite(team=team)
    slack.command("alice", "set holes 1")
    for day in range(2):
        for player, score in [("alice", 2), ("bob", 3), ("carol", 1)]:
            slack.share(player, score)
        slack.share("bob", 6, team="T2")
        if day == 0:
            slack.morning()
    for player, text in [("alice", "set timezone Pacific/Marquesas"), ("alice", "remind 23:00"),
                         ("alice", "room new lair words=fjord"), ("bob", "room join lair"),
                         ("alice", "room start"), ("carol", "room new hideout")]:
        slack.command(player, text)
    slack.settle()
    return stack


def test_answers_are_the_same_without_the_other_workspace(app, slack):
    def everything_seen(team):
        slack.command("alice", "help", team=team)  # which has the organiser's name looked up
        slack.settle()
        answers = [slack.command("alice", text, team=team)["body"] for text in READS]
        for player in ("alice", "bob"):
            slack.open_home(player, team=team)
            slack.settle()
            answers.append(json.dumps(slack.calls(method="views.publish")[-1]["args"]["view"]))
        return answers

    assert {word.lower() for word in SECRETS.findall(str(everything_seen("T1")))} == \
        {"zebra", "marquesas", "hideout"}
    beside = everything_seen("T2")
    assert not SECRETS.search(str(beside))
    while app.sql("SELECT erase_workspace_batch('T1')") == [(True,)]:
        pass
    assert [table for table, rows in stored(app, "T1").items() if rows] == ["installations"]
    assert everything_seen("T2") == beside


def test_commands_and_forged_buttons_stay_in_their_workspace(app, slack):
    for text in READS + ["forget-me", "import"]:
        slack.command("alice", text)
    slack.press("alice", "room_guess")
    slack.settle()
    theirs = buttons_in(slack.activity(team="T1"))
    assert {"room_join", "room_guess", "forget_confirm"} <= {action for action, _ in theirs}
    their_board = slack.calls(method="views.open")[-1]["args"]["view"]["private_metadata"]
    before, mark, calls = stored(app, "T1"), slack.mark(), len(slack.calls())

    pages = (slack.command("alice", f"help {topic}", team="T2")["body"]
             for topic in ("", "scores", "personal", "games", "organisers"))
    listed = re.findall(r"`/wordle ([a-z-]+)", "".join(pages))
    assert set(listed) == {text.split()[0] for text in READS + WRITES}
    for text in READS + WRITES + ["room end", "room new ours", "room start"]:
        assert slack.command("alice", text, team="T2")["status"] == 200
    slack.settle()

    slack.press("alice", "room_guess", team="T2")
    guessed = slack.submit("alice", "crane", team="T2", override={"private_metadata": their_board})
    assert guessed["status"] == 200 and not SECRETS.search(guessed["body"])
    slack.control("close", user="alice", team="T2")

    for action, value in sorted(theirs):
        for player, forged in [("alice", value), ("dave", value), ("alice", f"T1:{value}")]:
            slack.command(player, "forget-me", team="T2")  # for a new button to press
            pressed = slack.press(player, "forget_cancel", team="T2",
                                  override={"action_id": action, "value": forged})
            assert pressed["status"] == 200
    slack.settle()

    assert stored(app, "T1") == before
    assert {call["team"] for call in slack.calls(since=calls)} == {"T2"}
    assert not SECRETS.search(json.dumps(slack.activity(since=mark)))
