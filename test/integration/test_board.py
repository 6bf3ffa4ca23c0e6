"""The live board and its offer (Q1): crowds, faults, and the life of their stored facts."""

import pytest

OFFER = "keep one live board"


def crowd(slack, count, first=0, **fields):
    for number in range(first, first + count):
        slack.share(slack.add_user(f"p{number:02}"), number % 6 + 1, **fields)
    slack.settle()


def shown(slack):
    """The latest text of each of the board's posts."""
    slack.settle()
    texts = {post["ts"]: post["text"] for post in slack.posts("board_posted")}
    texts.update({update["ts"]: update["text"] for update in slack.activity(kind="update")})
    return list(texts.values())


def offers(slack):
    slack.settle()
    return [note["to"] for note in slack.activity(kind="ephemeral") if OFFER in note["text"]]


def test_the_ninth_reply_of_a_day_brings_the_organiser_one_offer(app, slack):
    slack.invite("carol")
    crowd(slack, 8)
    slack.morning()
    crowd(slack, 8)
    assert offers(slack) == []
    crowd(slack, 1, first=8)
    assert offers(slack) == ["UCAROL"]
    slack.morning()
    crowd(slack, 10)
    assert offers(slack) == ["UCAROL"]
    slack.press("carol", "Use one live board")
    crowd(slack, 1, first=10)
    assert len(shown(slack)) == 2


def test_a_crowd_is_listed_in_one_post_and_its_thread_under_a_new_id_too(app, slack):
    slack.command("alice", "set replies board")
    crowd(slack, 12)
    slack.control("change_channel_id", new_id="CMOVED")
    crowd(slack, 1, first=12, channel="CMOVED")
    top, rest = shown(slack)
    assert (top.count(". p"), rest.count(". p")) == (10, 3) and "3 more in the thread" in top
    assert slack.posts("hole_scored") == []
    assert len(slack.calls(method="reactions.add")) == 13


def test_late_shares_that_make_yesterday_a_hole_bring_its_board(app, slack):
    for setting in ("replies board", "late on"):
        slack.command("alice", f"set {setting}")
    slack.midnight()
    slack.fault("chat.postMessage", "accept_500")
    slack.share("alice", 4, puzzle=2011)
    slack.share("bob", 3, puzzle=2011)
    [board] = shown(slack)
    assert "Round 1 has begun!" in board and board.endswith("2,011\n1. bob · 3\n2. alice · 4")


@pytest.mark.parametrize("method, kind", [
    ("chat.postMessage", "accept_500"), ("chat.postMessage", "500"), ("chat.update", "accept_drop"),
    ("chat.update", "500")])
def test_a_fault_leaves_one_board_that_is_current(app, slack, method, kind):
    slack.command("alice", "set replies board")
    slack.settle()
    slack.control("fault", method=method, kind=kind)
    slack.share("alice", 4)
    slack.share("bob", 3)
    slack.settle()
    slack.share("carol", 5)
    [board] = shown(slack)
    assert board.endswith("1. bob · 3\n2. alice · 4\n3. carol · 5")


def test_the_forgotten_leave_the_board_and_their_namesake_is_plain_again(app, slack):
    slack.command("alice", "set replies board")
    for user, full_name in (("bob", "Sam Jones"), ("carol", "Sam Park")):
        slack.add_user(user, display_name="Sam", real_name=full_name)
        slack.share(user, 4)
    assert shown(slack)[0].endswith("1. Sam (Sam Jones) · 4\n1. Sam (Sam Park) · 4")
    slack.command("bob", "forget-me")
    slack.press("bob", "Erase me")
    slack.share("alice", 5)
    assert shown(slack)[0].endswith("1. Anonymous player · 4\n1. Sam · 4\n3. alice · 5")
    assert "Jones" not in app.run("export").stdout
