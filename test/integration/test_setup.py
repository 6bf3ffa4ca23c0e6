"""The set-up form, beyond its transcript."""

import json

import pytest

from harness.sandbox import SandboxError


def form(slack):
    """The newest view: its words, and its fields by label."""
    view = slack.activity(kind="view")[-1]["view"]
    fields = {block["label"]["text"]: block["element"].get("initial_value")
              or block["element"]["initial_option"]["value"]
              for block in view["blocks"] if block["type"] == "input"}
    return json.dumps(view), fields


def save(slack, user="alice", **values):
    answer = slack.control("submit", user=user, values=values)["body"]
    slack.settle()
    return answer


def settings(slack):
    return json.loads(slack.command("alice", "settings")["body"])["text"]


def test_it_has_every_setting_and_saving_it_untouched_posts_nothing(app, slack):
    slack.command("alice", "set morning 9:30")
    slack.command("alice", "setup")
    for label, value in form(slack)[1].items():
        assert f"• {label.lower()}: {value}." in settings(slack)
    assert len(form(slack)[1]) == settings(slack).count("•")
    slack.settle()
    mark = slack.mark()
    assert "settings already" in save(slack)
    assert slack.posts(since=mark) == []


def test_recipes_combine_and_keep_what_was_typed(app, slack):
    slack.command("alice", "setup")
    slack.press("alice", "Large channel", values={"Timezone": "chicago"})
    slack.press("alice", "Several time zones")
    save(slack)
    assert len(slack.posts()) == 1 and app.export_channel()["organiser"] == "UALICE"
    for line in ("timezone: America/Chicago", "holes: 9", "replies: board", "drop: 2",
                 "ties: countback", "early: on", "late: on"):
        assert line in settings(slack)
    slack.command("alice", "setup")
    slack.press("alice", "Classic")
    save(slack)
    for line in ("timezone: America/Chicago", "holes: 3", "replies: channel", "late: off"):
        assert line in settings(slack)


def test_it_counts_the_players_elsewhere_and_never_closes_a_hole(app, slack):
    for name, zone in (("priya", "Asia/Kolkata"), ("kai", "Pacific/Honolulu"),
                       ("bob", "America/Tijuana"), ("mars", "Mars/Olympus")):
        slack.share(slack.add_user(name, tz=zone), 4)
    slack.set_clock("2026-12-21 19:30")
    slack.command("priya", "setup")
    words, fields = form(slack)
    assert "At least 2 people here are in another time zone" in words
    assert fields["Timezone"] == "America/Los_Angeles" and "zone is `Asia/Kolkata`" in words
    before = settings(slack)
    assert "hole would close" in save(slack, "priya", Timezone="Kolkata", Early="on")
    assert settings(slack) == before


def test_a_new_channel_is_told_of_its_members_zones_without_waiting_for_them(app, slack):
    for name, zone in (("priya", "Asia/Kolkata"), ("jo", "Europe/Berlin")):
        slack.add_user(name, tz=zone)
    for number in range(20):
        slack.add_user(f"member{number}")
    slack.command("alice", "setup")
    assert "At least 2 people here are in another time zone" in form(slack)[0]
    slack.control("close", user="alice")
    slack.control("fault", method="conversations.members", kind="delay", seconds=3)
    slack.command("alice", "setup")
    assert "If anyone plays from another time zone" in form(slack)[0]


def test_a_change_under_way_waits_and_the_right_to_save_is_checked_again(app, slack):
    slack.share("alice", 4)
    slack.morning()
    slack.command("alice", "setup")
    slack.command("bob", "setup")
    save(slack, Holes="9", Late="on")
    [post] = slack.posts("setting_changed")
    assert "holes: 9, from the next round" in post["text"] and "late: on." in post["text"]
    assert "Only workspace admins" in save(slack, "bob", Holes="1")
    assert len(slack.posts("setting_changed")) == 1


def test_it_opens_from_a_message_and_from_an_organisers_home(app, slack):
    slack.invite("alice")
    for player in ("alice", "bob"):
        slack.share(player, 4)
        slack.open_home(player)
    slack.say("alice", "<@UBOT> setup")
    slack.settle()
    assert "One form has all" in slack.ephemerals("alice")[-1]["text"]
    with pytest.raises(SandboxError, match="no such button"):
        slack.press("bob", "Settings")
    slack.press("alice", "Settings")
    save(slack, Ties="countback")
    assert "ties: countback" in settings(slack)
    slack.fault("views.open", "error", error="expired_trigger_id")
    assert "did not open" in slack.command("alice", "setup")["body"]
