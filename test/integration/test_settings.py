"""Settings and void where a transcript cannot go: faults, races and odd payloads."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

from golf_support import every_row, scores

TODAY = 2011


def answer(slack, user, text, **fields):
    """What the user is told, or else the channel."""
    sent = slack.command(user, text, **fields)
    assert sent["status"] == 200
    slack.settle()
    return (json.loads(sent["body"]) if sent["body"] else slack.posts()[-1])["text"]


def test_void_asks_slack_each_time_who_is_an_admin(app, slack):
    slack.invite("bob")
    slack.share("carol", 6)
    slack.settle()
    for kind, fields in [("500", {}), ("429", {"retry_after": 1}), ("garbage", {}),
                         ("error", {"error": "user_not_found"}), ("delay", {"seconds": 3})]:
        slack.fault("users.info", kind, **fields)
        assert "didn't tell me whether you are" in answer(slack, "alice", "void <@UCAROL>"), kind
    assert scores(app) == [("UCAROL", TODAY, 6)]

    slack.fault("users.info", "500", count=-1)
    assert "<@UBOB> struck" in answer(slack, "bob", "void <@UCAROL|carol>")  # the organiser
    slack.clear_faults()

    slack.add_user("alice", is_admin=False)
    assert "Only workspace admins" in answer(slack, "alice", "unvoid <@UCAROL>")
    assert scores(app) == []
    slack.add_user("dave", is_admin=True)
    assert "<@UDAVE> restored" in answer(slack, "dave", "unvoid <@UCAROL>")
    assert scores(app) == [("UCAROL", TODAY, 6)]
    slack.add_user("erin", is_owner=True)
    assert "<@UERIN> struck" in answer(slack, "erin", "void <@UCAROL>")


def test_nothing_from_before_a_void_comes_back(app, slack):
    earlier = slack.share("bob", 1, delivery="held")
    struck = slack.share("bob", 6)
    second = slack.share("bob", 2)
    slack.share("bob", 3, delivery="never")
    slack.share("carol", 4)
    slack.advance(minutes=1)
    answer(slack, "alice", "void <@UBOB>")
    for sent in (struck, second, earlier):
        assert slack.deliver(sent)["status"] == 200
    slack.edit(struck["ts"], f"Wordle {TODAY} 5/6", delivery="never")
    slack.morning()
    assert slack.calls(method="conversations.history")
    assert scores(app) == [("UCAROL", TODAY, 4)]


def test_unvoid_goes_back_one_strike_at_a_time(app, slack):
    for score in (6, 5):
        slack.share("alice", score)
        slack.advance(minutes=1)
        answer(slack, "alice", "void <@UALICE>")
        slack.advance(minutes=1)
    for score in (5, 6):
        answer(slack, "alice", "unvoid me")
        assert scores(app) == [("UALICE", TODAY, score)]


def test_changes_made_at_once_on_two_replicas_all_hold(stack):
    stack.start_servers(2)
    slack = stack.slack
    slack.share("alice", 4)
    slack.command("alice", "set timezone PST", replica=0)
    slack.command("alice", "set timezone PST", replica=1)
    changes = ["holes 9", "weekends off", "timezone Berlin", "early on", "morning 9am"] * 2
    with ThreadPoolExecutor(len(changes)) as pool:
        list(pool.map(lambda change: slack.command("alice", f"set {change}"), changes))
    shown = answer(slack, "bob", "settings")
    for line in ("holes: 9.", "weekends: off.", "timezone: Europe/Berlin.", "early: on.",
                 "morning: 9:00 AM."):
        assert line in shown
    assert len(slack.posts("setting_changed")) == 5


def test_what_cannot_be_understood_or_announced_changes_nothing(app, slack):
    slack.invite()
    slack.settle()
    elsewhere = slack.add_channel("elsewhere")
    before = every_row(app)
    early = {"action_id": "set:early:0", "value": "on"}
    for override in ({"action_id": "set:"}, {"action_id": "set:colour:0"},
                     {"action_id": "set:" + "x" * 250}, {"value": "<!channel>"}, {"value": ""},
                     {"action_id": "set:timezone", "value": "Etc/GMT+2"},
                     {"action_id": "set:timezone", "value": "posix/Nowhere'; --"}):
        pressed = slack.press("alice", "Set up this channel", override=early | override)
        assert pressed["status"] == 200
    assert "none here yet" in answer(slack, "bob", "settings", channel=elsewhere)
    assert every_row(app) == before
    assert slack.posts("setting_changed") == []
    assert all("<!channel>" not in json.dumps(note) for note in slack.ephemerals())


def test_what_needs_the_bot_asks_slack_where_nothing_shows_it(app, slack):
    without = slack.add_channel("without", is_member=False)
    for _ in range(2):
        assert "not in this conversation" in answer(slack, "bob", "set holes 9", channel=without)
        assert "don't keep score here" in answer(slack, "bob", "remind 18:00", channel=without)
        answer(slack, "bob", "play", channel=without)  # which makes the channel's row
    assert app.sql("SELECT FROM reminders") == []

    slack.fault("conversations.info", "error", error="unknown_method", count=-1)
    assert "set holes to 9" in answer(slack, "bob", "set holes 9")
    assert "I'll message you" in answer(slack, "bob", "remind 18:00")
    slack.control("kick")
    assert "whether I'm in" in answer(slack, "bob", "set holes 5")
    assert [post["channel"] for post in slack.posts("setting_changed")] == ["CWORDLE"]


def test_early_takes_in_a_crowd(app, slack):
    slack.invite()
    for number in range(32):
        slack.share(slack.add_user(f"p{number}"), 4, TODAY + 1)
    answer(slack, "alice", "set early on")
    [post] = slack.posts("setting_changed")
    assert post["text"].endswith("<@UP29> 4/6 and 2 more.")
    assert len(scores(app)) == 32


def test_help_names_every_setting(app, slack):
    slack.invite("bob")
    *others, last = re.findall(r"• (\w+):", answer(slack, "bob", "settings"))
    assert f"· Change {', '.join(others)} or {last}" in answer(slack, "bob", "help set")
