"""The read of a channel's history that follows its midnight."""

import pytest

from delivery_support import (HISTORY, POST, REPLIES, end_waits, hurry, play_to_last_hole,
                              posted_keys, reply_key, scores, wait_for_waiting)
from harness import instant, share_text, wait_until

MONDAY, TUESDAY, WEDNESDAY = 2011, 2012, 2013


def reads(slack, channel="CWORDLE"):
    return slack.calls(method=HISTORY, channel=channel)


def oldest(call):
    """Of the stretch, before which the call asks for a week of threads' parents."""
    return float(call["args"]["oldest"]) + 7 * 24 * 3600


def tick_at(slack, when):
    slack.set_clock(when)
    return slack.tick()


def test_missed_shares_are_taken_in_silently_by_the_same_rules(app, slack):
    slack.share("erin", 1, ts=f"{instant('2026-12-20 23:00')}.000100", delivery="never")
    slack.share("bob", 5, delivery="never")
    slack.share("bob", 2)
    slack.share("alice", 4)
    slack.share("alice", 1, delivery="never")
    parent = slack.say("carol", "Tough one")["ts"]
    slack.share("carol", 6, thread_ts=parent, delivery="never")
    slack.share("dave", 3, puzzle=MONDAY - 1, delivery="never")
    slack.share("erin", 2, extra={"bot_id": "B2"}, delivery="never")
    slack.settle()
    mark = slack.mark()
    slack.midnight()
    assert scores(app) == {("UALICE", MONDAY): 4, ("UBOB", MONDAY): 5, ("UCAROL", MONDAY): 6}
    assert slack.activity(mark) == []
    [stored] = app.export_channel()["rounds"]
    assert [card["total"] for card in stored["cards"]] == [4, 5, 6]

    slack.morning()
    slack.midnight()
    assert [oldest(call) for call in reads(slack)] == [
        instant("2026-12-21 00:00"), instant("2026-12-22 00:00")]


def test_history_shows_a_message_as_last_edited(app, slack):
    known = slack.share("alice", 4)
    missed = slack.share("bob", 5, delivery="never")
    after_midnight = slack.say("carol", "Soon")
    slack.advance(minutes=1)
    slack.edit(known["ts"], share_text(MONDAY, 1), delivery="never")
    slack.edit(missed["ts"], share_text(MONDAY, 2), delivery="never")
    slack.set_clock("2026-12-22 00:01")
    slack.edit(after_midnight["ts"], share_text(MONDAY, 3), delivery="never")
    slack.catch_up()
    assert scores(app) == {("UALICE", MONDAY): 4, ("UBOB", MONDAY): 2, ("UCAROL", MONDAY): 3}


def test_channels_are_read_for_14_days_after_their_last_share(app, slack):
    slack.share("alice", 4)
    for day in ("2027-01-04", "2027-01-05"):
        slack.set_clock(f"{day} 00:01")
        slack.catch_up()
        assert len(reads(slack)) == 1


def test_15_messages_a_minute_with_a_crash_and_an_expired_cursor(app, slack):
    slack.share("alice", 4)
    players = [slack.add_user(f"p{number}") for number in range(50)]
    for player in players[:30]:
        slack.share(player, 3, delivery="never")
    parent = slack.say("bob", "More in here")["ts"]
    for player in players[30:]:
        slack.share(player, 5, thread_ts=parent, delivery="never")
    slack.settle()
    slack.cap_pages(15)
    for method in (HISTORY, REPLIES):
        slack.fault(method, "429", retry_after=60, skip=1)
        slack.fault(method, "error", error="invalid_cursor", skip=1)
    tick_at(slack, "2026-12-22 00:00")
    wait_for_waiting(app, "check")
    app.server.kill()
    app.server.start()
    hurry(app)
    assert sorted(scores(app).values()) == [3] * 30 + [4] + [5] * 20
    # 33 messages and 20 replies: no page was read twice.
    limited = ["ok", "429", "invalid_cursor", "ok"]
    assert [call["outcome"] for call in reads(slack)] == limited + ["ok"]
    assert [call["outcome"] for call in slack.calls(method=REPLIES)] == limited


def test_a_thread_that_cannot_be_read_costs_no_other(app, slack):
    slack.share("alice", 4)
    for user in ("bob", "carol", "dave"):
        slack.share(user, 3, thread_ts=slack.say(user, "Mine")["ts"], delivery="never")
    slack.fault(REPLIES, "error", error="thread_not_found")
    slack.fault(REPLIES, "error", error="access_denied")
    slack.midnight()
    assert scores(app) == {("UALICE", MONDAY): 4, ("UDAVE", MONDAY): 3}


def test_the_morning_post_waits_for_the_check_but_15_minutes_at_most(app, slack):
    slow = slack.add_channel("slow")
    for channel in ("CWORDLE", slow):
        slack.share("alice", 4, channel=channel)
        slack.share("bob", 2, channel=channel, delivery="never")
    slack.fault(HISTORY, "429", retry_after=600)
    slack.fault(HISTORY, "429", retry_after=600, count=-1, channel=slow)
    slack.fault(HISTORY, "429", retry_after=600)
    # The wait runs from the first tick that finds the post due, not from 08:00.
    assert tick_at(slack, "2026-12-22 09:00")["standings"] == 0
    for channel in ("CWORDLE", slow):
        wait_for_waiting(app, "check", channel)
    slack.clear_faults()
    app.sql("DELETE FROM pauses")
    app.sql("UPDATE lanes SET ready_at = now() WHERE channel = 'CWORDLE'")
    [prompt] = wait_until(lambda: slack.posts("standings_posted"), "a post without a tick")
    assert prompt["channel"] == "CWORDLE" and "2. alice" in prompt["text"]

    assert tick_at(slack, "2026-12-22 09:14")["standings"] == 0
    assert tick_at(slack, "2026-12-22 09:16")["standings"] == 1
    [overdue] = wait_until(lambda: slack.posts("standings_posted", channel=slow))
    assert "1. alice" in overdue["text"] and "bob" not in overdue["text"]
    hurry(app)
    assert scores(app, slow)["UBOB", MONDAY] == 2
    assert len(slack.posts("standings_posted")) == 2


def test_a_failed_check_runs_again_before_the_result(app, slack):
    play_to_last_hole(slack)
    slack.share("bob", 2, delivery="never")
    slack.fault(HISTORY, "error", error="missing_scope")
    slack.midnight()
    assert ("UBOB", WEDNESDAY) not in scores(app)
    slack.morning()
    [result] = slack.posts("round_finished")
    assert "(7) + (7) + 2" in result["text"]


def test_a_check_that_always_fails_holds_no_post_and_is_made_up_for(app, slack):
    slack.share("alice", 4)
    slack.share("bob", 2, delivery="never")
    slack.fault(HISTORY, "error", error="missing_scope", count=-1)
    slack.morning()
    slack.catch_up()
    assert (len(reads(slack)), len(slack.posts("standings_posted"))) == (2, 1)
    slack.clear_faults()
    slack.midnight()
    assert scores(app)["UBOB", MONDAY] == 2


def test_a_slow_check_is_not_stuck_and_the_next_does_not_repeat_it(app, slack):
    slack.share("alice", 4)
    slack.settle()
    slack.cap_pages(1)
    slack.fault(HISTORY, "429", retry_after=600, skip=1, count=2)
    tick_at(slack, "2026-12-22 00:00")
    wait_for_waiting(app, "check")
    tick_at(slack, "2026-12-23 00:00")
    slack.advance(minutes=20)
    end_waits(app)
    wait_for_waiting(app, "check")
    slack.tick()
    assert app.server.health()["status"] == "ok"
    hurry(app)
    assert [oldest(call) for call in reads(slack)[3:5]] == [
        instant("2026-12-21 00:00"), instant("2026-12-22 00:00")]


def test_the_search_for_a_post_goes_before_checks_that_share_its_rate_limit(app, slack):
    crowd = [slack.add_channel(f"crowd{number}") for number in range(5)]
    for channel in crowd:
        slack.share("alice", 4, channel=channel)
    slack.fault(HISTORY, "429", retry_after=600, count=-1)
    tick_at(slack, "2026-12-22 00:00")
    slack.fault(POST, "drop")
    sent = slack.share("alice", 4)
    wait_until(lambda: app.sql("UPDATE lanes SET ready_at = now()"
                               " WHERE in_doubt AND lease IS NULL RETURNING 1"))
    wait_for_waiting(app, "doubts", seconds=500)
    for channel in crowd:
        wait_for_waiting(app, "check", channel)
    # Every lane is told of the same pause, and only the search comes back at its very end.
    app.sql("UPDATE lanes SET ready_at = now()")
    wait_until(lambda: len(app.sql("SELECT 1 FROM lanes, pauses WHERE ready_at >= until")) == 6)
    assert app.sql("SELECT lane FROM lanes, pauses WHERE ready_at < until + interval '1 s'") == [
        ("doubts",)]
    slack.clear_faults()
    hurry(app)
    assert posted_keys(slack, channel="CWORDLE") == [reply_key(sent)]


def test_a_post_that_follows_the_check_names_the_players_it_found(app, slack):
    slack.share("alice", 4)
    slack.share("bob", 2, delivery="never")
    slack.settle()
    tick_at(slack, "2026-12-22 08:00")
    slack.settle()
    [post] = slack.posts("standings_posted")
    assert "1. bob" in post["text"]
    assert len(reads(slack)) == 1

    # The round has gone quiet, so only what the check finds makes a post due.
    slack.set_clock("2026-12-27 09:00")
    slack.share("carol", 1, delivery="never")
    tick_at(slack, "2026-12-28 08:00")
    slack.settle()
    assert "1. carol" in slack.posts("standings_posted")[-1]["text"]


@pytest.mark.slow
def test_a_name_that_never_comes_does_not_keep_the_post(stack):
    stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=60)
    slack = stack.slack
    slack.share("alice", 4)
    slack.share("bob", 2, delivery="never")
    slack.settle()
    slack.fault("users.info", "delay", seconds=600, count=-1)
    tick_at(slack, "2026-12-22 08:00")
    [post] = wait_until(lambda: slack.posts("standings_posted"), "the standings")
    assert "1. UBOB" in post["text"]
    assert all(call["outcome"] == "" for call in slack.calls(fault="delay"))
    stack.server.kill()


def test_a_thread_is_read_even_if_its_parent_does_not_count_its_replies(app, slack):
    slack.share("alice", 4)
    parent = slack.say("bob", "Mine")["ts"]
    slack.share("bob", 3, thread_ts=parent, delivery="never")
    slack.control("configure", hide_reply_counts=True)
    slack.midnight()
    assert scores(app)["UBOB", MONDAY] == 3


@pytest.mark.parametrize("knows_itself", [True, False])
def test_no_thread_is_read_that_only_the_bot_has_answered(app, slack, knows_itself):
    slack.command("alice", "set replies thread")
    slack.share("alice", 4)
    joined = slack.share("bob", 3)["ts"]
    slack.settle()
    slack.share("carol", 5, thread_ts=joined, delivery="never")
    chat = slack.say("dave", "Tough one")["ts"]
    slack.share("dave", 6, thread_ts=chat, delivery="never")
    if not knows_itself:
        slack.fault("auth.test", "error", error="access_denied", count=-1)
    slack.midnight()
    read = [call["args"]["ts"] for call in slack.calls(method=REPLIES)]
    assert read[-2:] == [joined, chat] and len(read) == (2 if knows_itself else 3)
    assert sorted(scores(app).values()) == [3, 4, 5, 6]


def test_the_thread_of_a_result_is_not_read_for_its_picture(app, slack):
    play_to_last_hole(slack)
    slack.morning()
    assert slack.activity(kind="upload")
    slack.midnight()
    assert slack.calls(method=REPLIES) == []
