"""While calls to Slack are under way, no worker waits for them."""

import json
from concurrent.futures import ThreadPoolExecutor

from harness import wait_until

PLAYERS = [f"player{number}" for number in range(49)]


def typed(slack, user, text, **fields):
    return json.loads(slack.command(user, text, **fields)["body"])["text"]


def at_once(slack, method, actions):
    """Runs them all, and meanwhile a command in another channel."""
    slack.add_channel("other")
    slack.settle()
    slack.fault(method, "delay", seconds=1, count=len(actions))
    with ThreadPoolExecutor(len(actions)) as pool:
        running = [pool.submit(action) for action in actions]
        wait_until(lambda: len(slack.calls(method=method)) > 8, "calls to be under way")
        assert "No round is open" in typed(slack, "erin", "standings", channel="COTHER")
        return [each.result() for each in running]


def test_fifty_boards_open_together(slack):
    typed(slack, "alice", "room new")
    for player in PLAYERS:
        slack.add_user(player)
        assert "You're in." in typed(slack, player, "room join")
    typed(slack, "alice", "room start")
    wait_until(lambda: "room_guess" in json.dumps(slack.activity()), "the Guess button")
    at_once(slack, "views.open", [lambda player=player: slack.press(player, "room_guess")
                                  for player in ["alice", *PLAYERS]])
    slack.settle()
    assert len(slack.activity(kind="view")) == 50
    assert not [note for note in slack.ephemerals() if "did not open" in note["text"]]


def test_many_wait_together_to_hear_that_they_are_no_admin(slack):
    slack.share("bob", 3)
    answers = at_once(slack, "users.info", [lambda: typed(slack, "carol", "void <@UBOB>")] * 30)
    assert all(answer.startswith("Only ") for answer in answers)
