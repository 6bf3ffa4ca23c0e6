"""Invitations, removals, archives, new ids, deactivated users and revoked tokens."""

import pytest

from delivery_support import (HISTORY, POST, hurry, methods, play_to_last_hole, posted_keys,
                              reply_key, scores, wait_for_waiting)
from harness import instant, wait_until

MONDAY, TUESDAY, WEDNESDAY = 2011, 2012, 2013
RESULT = ["CWORDLE:result:1"]


def restart_with_new_token(app):
    app.slack.add_team("T1", token="xoxb-new")
    app.server.environment = app.environment(SLACK_BOT_TOKEN="xoxb-new")
    app.server.restart()
    wait_until(lambda: "wordle_golf_channels_without_token 0\n" in app.server.metrics())


def test_an_invitation_introduces_once_and_takes_in_the_days_shares(app, slack):
    channel = slack.add_channel("new", is_member=False)
    slack.share("erin", 1, channel=channel, ts=f"{instant('2026-12-20 23:00')}.000100")
    first = slack.share("alice", 4, channel=channel)
    slack.share("bob", 3, channel=channel, thread_ts=first["ts"])
    invitation = slack.invite(channel=channel)
    slack.deliver(invitation)
    slack.control("emit", event={"type": "message", "subtype": "channel_join", "user": "UBOT",
                                 "channel": channel, "ts": f"{slack.now()}.900000"})
    slack.control("emit", event={"type": "member_joined_channel", "user": "UBOB",
                                 "channel": "CWORDLE"})
    slack.settle()
    assert scores(app, channel) == {("UALICE", MONDAY): 4, ("UBOB", MONDAY): 3}
    [introduction] = slack.activity()
    lines = introduction["blocks"][0]["text"]["text"].split("\n")
    assert len(lines) == 3 and f"<!date^{instant('2026-12-22 00:00')}^" in lines[2]

    slack.control("kick", channel=channel)
    slack.advance(hours=1)
    slack.share("carol", 5, channel=channel)
    slack.invite(channel=channel)
    slack.settle()
    assert scores(app, channel)["UCAROL", MONDAY] == 5
    assert len(slack.activity()) == 1


def test_an_invitation_that_arrives_the_next_day_leaves_no_gap(app, slack):
    channel = slack.add_channel("new", is_member=False)
    slack.share("alice", 4, channel=channel)
    invitation = slack.invite(channel=channel, delivery="held")
    slack.advance(hours=1)
    slack.share("bob", 3, channel=channel, delivery="never")
    slack.set_clock("2026-12-22 01:00")
    slack.deliver(invitation)
    slack.settle()
    slack.catch_up()
    assert scores(app, channel) == {("UALICE", MONDAY): 4, ("UBOB", MONDAY): 3}


@pytest.mark.parametrize("leave, come_back", [("kick", "invite"), ("archive", "unarchive")])
@pytest.mark.parametrize("delivery", ["now", "never"])
def test_a_result_waits_for_the_bots_return(app, slack, leave, come_back, delivery):
    play_to_last_hole(slack)
    slack.control(leave, delivery=delivery)
    before = len(methods(slack))
    slack.morning()
    slack.morning()
    calls = methods(slack)[before:]
    assert calls.count(POST) == (delivery == "never") and len(calls) <= 3

    slack.control(come_back)
    slack.catch_up()
    assert posted_keys(slack, "round_finished") == RESULT
    slack.share("bob", 3)
    slack.settle()
    assert "Round 2" in slack.posts()[-1]["text"]


@pytest.mark.parametrize("fault", ["accept_drop", "drop"])
def test_a_result_in_doubt_when_the_bot_is_removed_is_looked_for_on_its_return(app, slack, fault):
    play_to_last_hole(slack)
    slack.midnight()
    slack.fault(POST, fault)
    slack.fault(HISTORY, "error", error="not_in_channel")
    slack.set_clock("2026-12-24 08:00")
    slack.tick()
    hurry(app)
    assert len(app.sql("SELECT 1 FROM held_posts")) == 1
    slack.advance(days=1)
    slack.invite()
    slack.catch_up()
    assert posted_keys(slack, "round_finished") == RESULT


def test_a_removal_that_arrives_after_the_next_invitation_is_ignored(app, slack):
    slack.share("alice", 4)
    slack.settle()
    removal = slack.control("kick", delivery="held")
    slack.advance(minutes=1)
    slack.invite()
    slack.deliver(removal)
    slack.morning()
    assert len(slack.posts("standings_posted")) == 1


def test_a_new_id_keeps_the_game_whichever_events_come_first(app, slack):
    slack.share("alice", 4)
    slack.morning()
    slack.share("alice", 5)
    straggler = slack.share("carol", 6, delivery="held")
    slack.settle()
    change = slack.control("change_channel_id", new_id="CNEW", delivery="held")
    slack.share("alice", 1, channel="CNEW")
    slack.share("bob", 3, channel="CNEW")
    for event in (change, straggler, change):
        assert slack.deliver(event)["status"] == 200
    slack.morning()
    assert [channel["channel"] for channel in app.export()["channels"]] == ["CNEW"]
    assert scores(app, "CNEW") == {("UALICE", MONDAY): 4, ("UALICE", TUESDAY): 5,
                                   ("UBOB", TUESDAY): 3, ("UCAROL", TUESDAY): 6}
    assert reply_key(straggler, "CNEW") in posted_keys(slack, channel="CNEW")
    [standings] = slack.posts("standings_posted", channel="CNEW")
    assert "after hole 2" in standings["text"]


def test_what_was_confirmed_under_a_new_id_before_its_event_is_kept(app, slack):
    def say(*commands, **fields):
        for user, text in commands:
            slack.command(user, text, **fields)
            slack.settle()

    def mini(user, seconds, **fields):
        slack.say(user, f"I solved the 12/21/2026 New York Times Mini Crossword in 0:{seconds}!",
                  **fields)

    say(("alice", "set games mini"), ("alice", "set ties countback"), ("erin", "away until friday"),
        ("erin", "room new"), ("carol", "play"), ("alice", "organiser add <@UBOB>"))
    slack.share("dave", 4)
    mini("bob", 41)
    slack.settle()
    change = slack.control("change_channel_id", new_id="CNEW", delivery="held")
    say(("bob", "set games mini"), ("bob", "set morning 09:30"), ("bob", "set holes 5"),
        ("bob", "skip 1 Jan"), ("bob", "disqualify <@UDAVE> today"), ("bob", "remind 18:00"),
        ("bob", "away until thursday"), ("erin", "room new"), channel="CNEW")
    mini("bob", 20, channel="CNEW")
    mini("carol", 30, channel="CNEW")
    slack.settle()
    [(solo,), (room,)] = app.sql("SELECT id FROM rooms WHERE solo OR channel = 'CNEW' ORDER BY id")
    assert slack.deliver(change)["status"] == 200
    slack.settle()

    assert app.sql("SELECT channel, organisers, morning, days_off FROM channels") == [
        ("CNEW", ["UALICE", "UBOB"], 570, [MONDAY + 11])]
    assert app.sql("SELECT holes, ties FROM formats ORDER BY position")[-1] == (5, "countback")
    assert app.sql("SELECT player, minute FROM reminders") == [("UBOB", 1080)]
    assert app.sql("SELECT player FROM leaves ORDER BY 1") == [("UBOB",), ("UERIN",)]
    assert app.sql("SELECT id FROM rooms ORDER BY id") == [(solo,), (room,)]
    assert app.sql("SELECT player, score FROM side_scores ORDER BY 1") == [
        ("UBOB", 41), ("UCAROL", 30)]
    assert app.sql("SELECT player, disqualified FROM shares") == [("UDAVE", True)]


def test_a_move_that_outlasts_slacks_patience_still_happens(app, slack):
    slack.share("alice", 4)
    slack.settle()
    app.sql("CREATE FUNCTION years_of_rows() RETURNS trigger LANGUAGE plpgsql AS"
            " $$ BEGIN PERFORM pg_sleep(2.6); RETURN NEW; END $$;"
            "CREATE TRIGGER slow BEFORE UPDATE OF channel ON channels"
            " FOR EACH ROW EXECUTE FUNCTION years_of_rows()")
    change = slack.control("change_channel_id", new_id="CNEW", delivery="held")
    assert slack.deliver(change)["status"] == 503
    wait_until(lambda: app.sql("SELECT channel FROM shares") == [("CNEW",)], "the move")
    assert slack.deliver(change)["status"] == 200


def test_a_result_sent_to_the_old_id_follows_the_channel(app, slack):
    play_to_last_hole(slack)
    change = slack.control("change_channel_id", new_id="CNEW", delivery="held")
    slack.morning()
    slack.deliver(change)
    slack.catch_up()
    assert posted_keys(slack, "round_finished", channel="CNEW") == RESULT


def test_doubt_survives_a_change_of_id(app, slack):
    slack.fault(POST, "429", retry_after=600)
    waiting = slack.share("alice", 4)
    wait_for_waiting(app, "posts")
    change = slack.control("change_channel_id", new_id="CNEW", delivery="held")
    slack.fault(POST, "accept_drop")
    doubted = slack.share("bob", 3, channel="CNEW")
    wait_until(lambda: app.sql("SELECT 1 FROM lanes WHERE in_doubt"))
    slack.deliver(change)
    hurry(app)
    assert posted_keys(slack) == [reply_key(doubted, "CNEW"), reply_key(waiting)]


def test_deactivated_and_unknown_users_keep_their_cards(app, slack):
    slack.share("alice", 4)
    slack.settle()
    slack.add_user("alice", deleted=True, announce=True)
    slack.fault("users.info", "error", error="user_not_found", count=-1)
    slack.share("bob", 5)
    slack.morning()
    slack.morning()
    standings = slack.posts("standings_posted")[-1]["text"]
    assert "1. alice" in standings and "2. UBOB" in standings
    asked = [call["args"]["user"] for call in slack.calls(method="users.info")]
    assert asked == ["UALICE"] + ["UBOB"] * 3  # at the share, then once a night


def test_a_tick_asks_once_about_a_player_of_several_channels(app, slack):
    for name in ("one", "two", "three"):
        slack.share("alice", 4, channel=slack.add_channel(name))
    slack.settle()
    asked = len(slack.calls(method="users.info"))
    slack.advance(days=1)
    slack.catch_up()
    assert len(slack.calls(method="users.info")) == asked + 1


def test_a_revoked_token_is_left_alone_and_a_new_one_resumes_the_game(app, slack):
    play_to_last_hole(slack)
    slack.control("revoke", delivery="never")
    slack.share("bob", 2, delivery="never")
    slack.morning()
    calls = len(slack.calls())
    slack.morning()
    assert len(slack.calls()) == calls
    assert "token_revoked" in app.server.log()
    assert "wordle_golf_channels_without_token 1\n" in app.server.metrics()

    restart_with_new_token(app)
    slack.catch_up()
    [result] = slack.posts("round_finished")
    assert "(7) + (7) + 2" in result["text"]


def test_an_invitation_met_with_a_wrong_token_is_made_good(stack):
    stack.start_server(SLACK_BOT_TOKEN="xoxb-mistyped")
    slack = stack.slack
    slack.share("alice", 4, delivery="never")
    slack.invite()
    slack.catch_up()
    restart_with_new_token(stack)
    slack.catch_up()
    assert posted_keys(slack) == ["CWORDLE:introduction"]
    assert scores(stack) == {("UALICE", MONDAY): 4}


def test_a_new_id_makes_no_member_an_organiser(app, slack):
    slack.invite()
    slack.share("bob", 5)
    slack.settle()
    change = slack.control("change_channel_id", new_id="CNEW", delivery="held")
    slack.share("carol", 3, channel="CNEW")
    for text in ("set holes 9", "correct <@UBOB> today 1", "void <@UCAROL>",
                 "disqualify <@UALICE> from today"):
        slack.command("bob", text, channel="CNEW")
    slack.settle()
    slack.deliver(change)
    slack.settle()
    moved = app.export_channel("CNEW")
    assert (moved["organisers"], moved["formats"][-1]["holes"]) == (["UALICE"], 3)
    assert [(each["user"], each["score"]) for each in moved["submissions"]] == [
        ("UBOB", 5), ("UCAROL", 3)]
    assert moved["disqualifications"] == []
