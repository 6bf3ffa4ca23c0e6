"""Organisers, days off and time away where a transcript cannot go."""

import json

import pytest
from golf_support import every_row
from harness.sandbox import instant
from test_erasure import leave
from test_restore import move, pipe, wipe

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
    slack.press("guest", "Set up this channel",  # as in the welcome of an earlier version
                override={"action_id": "set:weekends:1", "value": "off"})
    slack.settle()
    assert "Only people in the workspace" in slack.ephemerals("guest")[0]["text"]
    assert "Only workspace admins" in answer(slack, "guest", "unskip tomorrow")
    assert app.export_channel() == before


def test_another_workspace_cannot_take_a_vacant_role(app, slack):
    slack.add_user("guest", team_id="T2")
    slack.share("bob", 4)
    for order in ("set late on", "organiser me", "organiser add me"):
        assert "Only workspace admins" in answer(slack, "guest", order)
    channel = app.export_channel()
    assert (channel["organisers"], channel["late"]) == ([], False)


def test_the_role_is_free_only_when_every_organiser_has_gone(app, slack):
    slack.invite("bob")
    others = [f"o{number}" for number in range(5)]
    for name in ("carol", *others):
        answer(slack, "bob", f"organiser add <@{slack.add_user(name)}>")
    leave(slack, "bob")
    for name in others:
        slack.rename(name, name, deleted=True)
    assert "<@UBOB>, <@UCAROL>, <@UO0>" in answer(slack, "erin", "set holes 9")
    assert answer(slack, "erin", "help").endswith("Ask <@UCAROL>, this channel's organiser.")
    leave(slack, "carol")
    assert "Nothing to change" in answer(slack, "erin", "set holes 3")
    assert len(app.export_channel()["organisers"]) == 7
    assert answer(slack, "erin", "set holes 9") is None
    assert "<@UERIN> is now the organiser" in slack.posts("setting_changed")[0]["text"]
    assert app.export_channel()["organisers"] == ["UERIN"]
    assert "have left this channel" in answer(slack, "erin", "organiser add <@UCAROL>")


def test_nothing_changes_if_slack_will_not_say_who_is_an_admin(app, slack):
    slack.invite("bob")
    slack.settle()
    slack.fault("users.info", "500", count=-1)
    assert "or ask the organiser, <@UBOB>" in answer(slack, "alice", "set holes 1")
    assert slack.posts("setting_changed") == []


def test_a_loser_cannot_allow_late_shares_on_the_morning_of_the_result(app, slack):
    slack.invite("bob")
    answer(slack, "bob", "set holes 1")
    slack.share("bob", 3)
    slack.set_clock("2026-12-22 07:30")
    assert answer(slack, "carol", "set late on") == (
        "Only workspace admins and the organiser, <@UBOB>, can change settings.")
    slack.share("carol", 2, TODAY)
    slack.morning()
    channel = app.export_channel()
    [result] = channel["rounds"]
    assert (channel["late"], result["announced"], result["winners"]) == (False, True, ["UBOB"])
    assert [card["user"] for card in result["cards"]] == ["UBOB"]


@pytest.mark.parametrize("order, drop", [
    (None, 0), ("set drop 1", 1), ("set timezone Honolulu", 0), ("set timezone Denver", 0)])
def test_a_change_that_an_older_version_deferred_applies_when_promised(app, slack, order, drop):
    slack.invite("bob")
    slack.share("bob", 4)
    slack.settle()
    app.sql("INSERT INTO formats (team, channel, position, since, first_puzzle, timezone, holes,"
            " weekends) VALUES ('T1', 'CWORDLE', 1, %s, %s, 'America/Los_Angeles', 1, true)",
            instant("2026-12-22 00:00") * 10**6, TODAY + 1)
    if order:
        assert answer(slack, "bob", order) is None
    assert "holes: 3 (1 for rounds that open after today)" in answer(slack, "bob", "settings")
    for day in range(22, 26):
        slack.set_clock(f"2026-12-{day} 12:00")
        slack.catch_up()
        slack.share("bob", 4)
    assert [(each["puzzles"], each["drop"]) for each in app.export_channel()["rounds"]] == [
        ([TODAY, TODAY + 1, TODAY + 2], drop), ([TODAY + 3], drop)]


def test_restore_takes_either_form_of_the_organisers_and_an_old_lock(app, slack):
    slack.invite("bob")
    slack.settle()
    exported = app.export()
    app.server.stop()
    [channel] = exported["channels"]
    del channel["organiser"], channel["organisers"]

    def restore(**members):
        wipe(app)
        return pipe(app, json.dumps({**exported, "channels": [channel | members]}))

    for members, organisers in (({"organiser": "U1", "lock": True}, ["U1"]),
                                ({"organisers": ["U2", "NULL", "U1"]}, ["U2", "NULL", "U1"])):
        assert restore(**members)[0] == 0
        restored = app.export_channel()
        assert (restored["organiser"], restored["organisers"]) == (organisers[0], organisers)
    assert "must be the first of" in restore(organiser="U1", organisers=["U2", "U1"])[1]
    assert "organiser U1" in restore(organisers=["U1", "U1"])[1]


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
        (TODAY + 3, TODAY + 7, TODAY + 3)]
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
    app.sql("DELETE FROM channels")
    status, complaint = pipe(app, json.dumps(exported))
    assert status == 1 and "that is no day off" in complaint


def test_an_open_round_restores_whether_or_not_its_scores_are_dropped_yet(app, slack):
    answer(slack, "alice", "set drop 1")
    for score in (3, 6):
        slack.share("alice", score)
        slack.morning()
    exported = app.export()
    [card] = exported["channels"][0]["rounds"][0]["cards"]
    assert card["net"] == 9
    app.server.stop()
    for card["net"], status in ((9, 0), (3, 0), (6, 1)):  # earlier versions exported the second
        wipe(app)
        assert pipe(app, json.dumps(exported))[0] == status
