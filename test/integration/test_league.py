"""Officials, days off and time away where a transcript cannot go."""

import json

from golf_support import every_row
from test_restore import move, pipe

TODAY = 2011


def answer(slack, user, text):
    sent = slack.command(user, text)
    assert sent["status"] == 200
    slack.settle()
    return json.loads(sent["body"])["text"] if sent["body"] else None


def test_a_deactivated_organisers_role_is_free_and_only_a_member_can_have_it(app, slack):
    slack.invite("bob")
    slack.add_user("robot", is_bot=True)
    slack.add_user("guest", team_id="T2")
    for heir in ("UROBOT", "UGUEST"):
        assert "must be a person" in answer(slack, "bob", f"organiser <@{heir}>")
    assert "Only workspace admins" in answer(slack, "carol", "organiser me")
    slack.add_user("bob", deleted=True)
    assert answer(slack, "carol", "organiser me") is None
    assert app.export_channel()["organiser"] == "UCAROL"


def test_another_workspace_has_no_say(app, slack):
    slack.invite("bob")
    slack.add_user("guest", team_id="T2", is_admin=True)
    slack.settle()
    before = app.export_channel()
    slack.press("guest", "Take weekends off")
    slack.settle()
    assert "Only people in the workspace" in slack.ephemerals("guest")[0]["text"]
    assert "Only workspace admins" in answer(slack, "guest", "skip tomorrow")
    assert app.export_channel() == before


def test_a_change_is_deferred_if_slack_will_not_say_who_is_an_admin(app, slack):
    slack.share("alice", 2)
    slack.settle()
    slack.fault("users.info", "500")
    answer(slack, "alice", "set holes 1")
    assert "open tomorrow or later" in slack.posts("setting_changed")[0]["text"]


def test_a_result_comes_after_weeks_of_days_off(app, slack):
    slack.share("alice", 4)
    answer(slack, "alice", "end-round")
    answer(slack, "alice", "skip tomorrow to 31 Jan")
    for day in ("2026-12-22", "2027-01-20", "2027-01-31"):
        slack.set_clock(f"{day} 09:00")
        slack.catch_up()
    assert slack.posts("round_finished") == []
    slack.morning()
    assert len(slack.posts("round_finished")) == 1


def test_the_new_facts_move_with_the_channel_and_go_with_their_player(app, slack):
    for order in ("set holes week", "set drop 1", "set ties countback", "skip wednesday"):
        answer(slack, "alice", order)
    for score in (6, 3, 2):
        slack.share("bob", score)
        slack.morning()
    answer(slack, "bob", "away until monday")
    answer(slack, "alice", "end-round")
    answer(slack, "alice", "skip 1 Jan")
    slack.catch_up()
    slack.control("change_channel_id", new_id="CNEW")
    slack.settle()
    move(app)

    channel = app.export_channel("CNEW")
    [result] = channel["rounds"]
    assert (result["last_day"], result["days_off"], result["drop"], result["ties"]) == (
        TODAY + 2, [TODAY + 2], 1, "countback")
    assert result["cards"] == [{"user": "UBOB", "scores": [6, 3], "total": 9, "net": 3}]
    assert (channel["formats"][-1]["holes"], channel["formats"][-1]["weekly"]) == (7, True)
    assert channel["days_off"] == [TODAY + 11]
    assert [(each["first_day"], each["last_day"], each["seen"]) for each in channel["away"]] == [
        (TODAY + 4, TODAY + 7, TODAY + 3)]
    assert channel["day_off_notes"] == [{"user": "UBOB"}]

    app.start_server()
    slack.command("bob", "forget-me", channel="CNEW")
    slack.press("bob", "Erase me", channel="CNEW")
    slack.settle()
    assert not [row for row in every_row(app) if "UBOB" in row]


def test_restore_wants_a_day_off_for_a_share_that_is_on_no_card(app, slack):
    answer(slack, "alice", "skip today")
    slack.share("bob", 4)
    slack.settle()
    exported = app.export()
    exported["channels"][0]["days_off"] = []
    status, complaint = pipe(app, json.dumps(exported))
    assert (status, "that is no day off" in complaint) == (1, True)
