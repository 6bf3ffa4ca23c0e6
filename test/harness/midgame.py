"""A game stopped in the middle, and its end, for a database that has been moved or upgraded.

The dumps in test/upgrade/ hold this game: add to it, but keep what finish_game() expects.
"""

from .process import wait_until
from .stack import Stack

STOPPED_AT = "2026-12-24 09:00"
POST = "chat.postMessage"


def play_to_midgame(stack: Stack) -> None:
    """Leaves round 2 on its last hole, a room in play, and a reply that Slack has put off."""
    slack = stack.slack
    slack.invite("bob")
    for setting in ("holes 2", "morning 07:30"):
        slack.command("bob", f"set {setting}")
    slack.add_user("alice", display_name='Zoë "Z" 李')
    slack.command("alice", "remind 18:00")
    for day in ({"alice": 2, "bob": 4, "carol": 5}, {"alice": 4, "bob": 3}, {"alice": 3, "bob": 2}):
        for user, score in day.items():
            slack.share(user, score, hard=user == "bob")
        slack.settle()
        slack.morning()
    slack.set_clock(STOPPED_AT)
    slack.share("alice", 1)
    slack.share("alice", 2)
    slack.share("carol", 3, puzzle=1000)
    for user, text in (("bob", "void <@UALICE>"), ("alice", "room new Lunch words=quite"),
                       ("bob", "room join"), ("alice", "room start"), ("alice", "guess speed"),
                       ("carol", "forget-me")):
        slack.command(user, text)
        slack.settle()
    slack.press("carol", "Erase me")
    slack.settle()
    slack.fault(POST, "429", retry_after=600, count=-1)
    slack.share("bob", 4)
    wait_until(lambda: stack.sql("SELECT FROM pauses"), "the reply to be put off")


def finish_game(stack: Stack) -> None:
    """Starts a server on the game that play_to_midgame() left, and checks that nothing was lost."""
    slack = stack.slack
    slack.clear_faults()
    slack.set_clock("2026-12-24 10:00")
    mark = slack.mark()
    stack.start_server()
    slack.catch_up()
    [reply] = slack.activity(mark, kind="post")
    assert "UBOB" in reply["text"] and reply["metadata"]["event_type"] == "hole_scored"

    slack.command("alice", "guess quite")
    slack.command("bob", "room new Supper")  # refused, since he is playing
    slack.command("carol", "room new Supper")
    slack.settle()
    [lunch, supper] = stack.export_channel()["rooms"]
    assert [(each["user"], each["guesses"]) for each in lunch["players"]] == [
        ("UALICE", "speedquite"), ("UBOB", "")]
    assert [each["user"] for each in supper["players"]] == ["UCAROL"]

    mark = slack.mark()
    slack.set_clock("2026-12-24 18:00")
    slack.catch_up()
    assert [message["to"] for message in slack.activity(mark, kind="dm")] == ["UALICE"]
    slack.midnight()  # reads the day's history again, with the void and the erased share in it
    slack.set_clock("2026-12-25 07:30")
    slack.catch_up()
    [result] = slack.activity(mark, kind="post")
    assert result["metadata"]["event_payload"]["key"] == "CWORDLE:result:2"

    game = stack.export_channel()
    assert [(each["winners"], [card["scores"] for card in each["cards"]])
            for each in game["rounds"]] == [(["UALICE"], [[2, 4], [4, 3], [5, 7]]),
                                            (["UBOB"], [[2, 4], [3, 7]])]
    assert "UCAROL" not in {share["user"] for share in game["submissions"] + game["refusals"]}
