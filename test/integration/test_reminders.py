"""Reminders when zones change, ticks are missed and Slack fails."""

import pytest
from delivery_support import hurry
from harness import wait_until


def reminded(slack, when, zone="America/Los_Angeles"):
    """Who gets a direct message at a tick at that time."""
    mark = slack.mark()
    slack.set_clock(when, zone)
    slack.catch_up()
    return sorted(message["to"] for message in slack.activity(mark, kind="dm"))


def remind(slack, time, *users, **fields):
    for user in users:
        assert slack.command(user, f"remind {time}", **fields)["status"] == 200
    slack.settle()


def test_reminders_follow_the_players_clock(slack):
    slack.add_user("carol", tz="foo7")  # AT TIME ZONE would take it for an offset
    remind(slack, "18:00", "alice", "bob", "carol")
    slack.add_user("alice", tz="America/New_York", announce=True)
    slack.add_user("bob", tz="Pacific/Honolulu")  # the event is lost
    assert reminded(slack, "2026-12-21 14:59") == []
    assert reminded(slack, "2026-12-21 15:00") == ["UALICE"]
    assert reminded(slack, "2026-12-21 18:00") == ["UCAROL"]
    assert "went by the channel's" in slack.activity(kind="dm")[-1]["text"]

    slack.add_user("alice", tz="Pacific/Honolulu", announce=True)  # 18:00 comes again
    assert reminded(slack, "2026-12-21 20:00") == ["UBOB"]

    # Clocks go from 02:00 to 03:00.
    slack.set_clock("2027-03-13 12:00")
    remind(slack, "02:30", "dave")
    assert "UDAVE" not in reminded(slack, "2027-03-14 01:59")
    assert reminded(slack, "2027-03-14 03:31") == ["UDAVE"]


def test_a_reminder_is_never_stale(slack):
    remind(slack, "08:30", "alice")  # half an hour ago
    remind(slack, "23:59", "bob")
    assert reminded(slack, "2026-12-21 09:05") == []
    assert reminded(slack, "2026-12-21 23:55") == ["UBOB"]
    assert reminded(slack, "2026-12-24 10:31") == []
    assert reminded(slack, "2026-12-25 10:00") == ["UALICE"]

    # She plays while Slack keeps the message waiting.
    mark = slack.mark()
    slack.fault("chat.postMessage", "429", retry_after=1, count=-1, channel="UALICE")
    slack.set_clock("2026-12-26 08:30")
    slack.control("tick")
    slack.share("alice", 4)
    slack.clear_faults()
    slack.settle()
    assert slack.activity(mark, kind="dm") == []


@pytest.mark.parametrize("back_at, sent", [("19:58", 1), ("20:01", 0)])
def test_a_reminder_that_slack_keeps_waiting_expires(app, slack, back_at, sent):
    remind(slack, "18:00", "alice")
    slack.fault("chat.postMessage", "429", retry_after=600, channel="UALICE")
    slack.set_clock("2026-12-21 18:00")
    slack.control("tick")
    wait_until(lambda: app.sql("SELECT FROM pauses"), "the rate limit")
    slack.set_clock(f"2026-12-21 {back_at}")
    hurry(app)
    assert len(slack.activity(kind="dm")) == sent
    assert app.server.log().count("dropped an expired") == 1 - sent


def test_who_gets_none(app, slack):
    left, weekdays = slack.add_channel("left"), slack.add_channel("weekdays")
    remind(slack, "18:00", "alice", "bob")
    remind(slack, "18:00", "carol", channel=left)
    remind(slack, "18:00", "dave", "erin")
    remind(slack, "18:00", "dave", channel=weekdays)
    assert "replaces your reminder for <#CWORDLE>" in slack.ephemerals("dave")[-1]["text"]
    app.sql("UPDATE formats SET weekends = false WHERE channel = %s", weekdays)
    slack.add_user("bob", deleted=True)
    slack.control("kick", channel=left)
    slack.set_clock("2026-12-25 12:00")
    slack.share("erin", "X")
    assert reminded(slack, "2026-12-25 18:00") == ["UALICE", "UDAVE"]
    assert reminded(slack, "2026-12-26 18:00") == ["UALICE", "UERIN"]


def test_a_failed_look_up_sends_it_and_a_doubt_never_repeats_it(stack):
    stack.start_servers(2)
    slack = stack.slack
    slack.add_user("alice", tz="Europe/Berlin")
    remind(slack, "20:00", "alice")
    slack.fault("users.info", "error", error="user_not_visible")
    slack.fault("chat.postMessage", "accept_500")
    assert reminded(slack, "2026-12-21 20:00", "Europe/Berlin") == ["UALICE"]
    assert reminded(slack, "2026-12-21 21:30", "Europe/Berlin") == []
