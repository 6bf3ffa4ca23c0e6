"""Results and Cups wait until history has been read, and a late morning outlives midnight."""

from contextlib import contextmanager

import pytest

from delivery_support import (HISTORY, POST, REPLIES, end_waits, hurry, play_to_last_hole, scores,
                              wait_for_waiting)
from harness import instant, wait_until

MONDAY = 2011


def tick_at(slack, *times):
    """Returns how many results and standings were queued."""
    counts = []
    for when in times:
        slack.set_clock(when)
        counts.append(slack.tick())
    return sum(each["results"] for each in counts), sum(each["standings"] for each in counts)


def texts(slack, event_type):
    return [post["text"] for post in slack.posts(event_type)]


def missed(slack, user, score, when, **fields):
    return slack.share(user, score, ts=f"{instant(when)}.{sum(user.encode()):06}",
                       delivery="never", **fields)


@contextmanager
def no_network(app):
    """The server runs and is ticked, but its connections to Slack are refused."""
    app.slack.settle()
    app.slack.settles_before_jumps = False
    app.server.environment = app.environment(
        SLACK_API_URL=f"http://127.0.0.1:{app.reserve_port()}/api/")
    app.server.restart()
    yield
    app.server.environment = app.environment()
    app.server.restart()
    hurry(app)


def test_a_result_waits_until_slack_can_be_reached(app, slack):
    for day in (21, 22, 23):
        slack.set_clock(f"2026-12-{day} 09:00")
        slack.share("alice", 4)
        if day < 23:
            slack.share("bob", 4)
    slack.catch_up()
    with no_network(app):
        missed(slack, "bob", 2, "2026-12-23 19:00")
        tick_at(slack, "2026-12-24 00:00", "2026-12-24 08:00", "2026-12-24 08:20",
                "2026-12-24 09:00")
    [result] = texts(slack, "round_finished")
    assert "<@UBOB> wins with 10" in result


def test_a_channel_that_was_active_when_the_network_went_is_read_to_the_end(app, slack):
    slack.share("alice", 4)
    with no_network(app):
        tick_at(slack, "2026-12-22 00:00", "2027-01-04 00:00", "2027-01-05 00:00")
        missed(slack, "bob", 2, "2027-01-08 12:00")
        tick_at(slack, "2027-01-09 00:00")
    assert scores(app)["UBOB", MONDAY + 18] == 2
    assert len(slack.calls(method=HISTORY)) == 1  # not one for each night


@pytest.mark.parametrize("rate_limited", [False, True])
def test_after_20_days_down_a_cup_has_the_rounds_that_history_reveals(app, slack, rate_limited):
    for day in range(10, 16):
        slack.set_clock(f"2027-01-{day} 09:00")
        slack.share("alice", 3)
        slack.share("bob", 4)
    slack.morning()
    assert len(slack.posts("round_finished")) == 2
    for day in range(17, 32):
        missed(slack, "alice", 5, f"2027-01-{day} 10:00")
        missed(slack, "bob", 2, f"2027-01-{day} 10:00")
    if rate_limited:
        slack.fault(HISTORY, "429", retry_after=600, count=-1)
    tick_at(slack, "2027-02-05 09:00", "2027-02-05 09:20")
    slack.clear_faults()
    hurry(app)
    assert len(slack.posts("round_finished")) == 7
    [cup] = texts(slack, "cup_finished")
    assert "<@UBOB>" in cup and "<@UALICE>" not in cup
    assert [each["winners"] for each in app.export_channel()["cups"]] == [["UBOB"]]


def test_a_channel_with_no_known_round_gets_the_results_that_history_reveals(app, slack):
    slack.invite()
    slack.catch_up()
    for day in (22, 23, 24):
        missed(slack, "bob", 3, f"2026-12-{day} 10:00")
    tick_at(slack, "2027-01-20 09:00")
    slack.settle()
    [result] = texts(slack, "round_finished")
    assert "3 + 3 + 3" in result


def test_a_cup_waits_for_history_however_quiet_the_channel_has_been(app, slack):
    for day in range(1, 7):
        slack.set_clock(f"2027-01-0{day} 09:00")
        slack.share("alice", 3)
        slack.share("bob", 4)
    slack.morning()
    slack.set_clock("2027-01-25 00:00")
    slack.catch_up()
    for day in (29, 30, 31):
        missed(slack, "alice", 5, f"2027-01-{day} 10:00")
        missed(slack, "bob", 2, f"2027-01-{day} 10:00")
    tick_at(slack, "2027-02-01 08:00")
    slack.settle()
    kinds = [post["metadata"]["event_type"] for post in slack.posts()]
    assert kinds[-2:] == ["round_finished", "cup_finished"] and kinds.count("round_finished") == 3


def test_at_15_messages_a_minute_standings_go_ahead_and_the_result_waits(app, slack):
    players = [slack.add_user(f"p{number}") for number in range(20)]
    for day in (21, 23, 24, 25):
        slack.set_clock(f"2026-12-{day} 09:00")
        slack.share("alice", 4)
    for day in (21, 22, 23):
        for number, player in enumerate(players):
            missed(slack, player, 3, f"2026-12-{day} 10:{number:02}")
    slack.settle()
    slack.cap_pages(15)
    slack.fault(HISTORY, "429", retry_after=60, skip=1, count=-1)
    assert tick_at(slack, "2026-12-26 08:00") == (0, 0)
    wait_for_waiting(app, "check")
    assert tick_at(slack, "2026-12-26 08:16", "2026-12-26 08:40") == (0, 1)
    [standings] = wait_until(lambda: texts(slack, "standings_posted"))
    assert "The result of round 1 is still being counted" in standings
    slack.clear_faults()
    hurry(app)
    result = "\n".join(texts(slack, "round_finished"))  # in two pages
    assert result.count("is in the clubhouse") == 1 and result.count("3 + 3 + 3 = 9") == 20
    cards = app.export_channel()["rounds"][0]["cards"]
    assert sorted(card["scores"] for card in cards) == [[3, 3, 3]] * 20 + [[4, 7, 4]]


def test_a_read_that_began_before_the_last_day_ended_does_not_release_the_result(app, slack):
    for day in (21, 22, 23):
        slack.set_clock(f"2026-12-{day} 09:00")
        slack.share("alice", 4)
    slack.settle()
    slack.cap_pages(4)
    slack.fault(HISTORY, "429", retry_after=600, skip=1)
    slack.tick()
    wait_for_waiting(app, "check")
    missed(slack, "bob", 2, "2026-12-23 19:00")
    assert tick_at(slack, "2026-12-24 08:00", "2026-12-24 08:20") == (0, 0)
    slack.fault(HISTORY, "429", retry_after=600, skip=1, count=-1)
    end_waits(app)
    wait_for_waiting(app, "check")
    assert tick_at(slack, "2026-12-24 08:40") == (0, 0)
    assert slack.posts("round_finished") == []
    slack.clear_faults()
    hurry(app)
    [result] = texts(slack, "round_finished")
    assert "(7) + (7) + 2" in result


@pytest.mark.parametrize("error", ["missing_scope", "service_unavailable"])
def test_a_read_that_is_refused_or_given_up_holds_no_result(app, slack, error):
    play_to_last_hole(slack)
    slack.fault(HISTORY, "error", error=error, count=-1)
    tick_at(slack, "2026-12-24 08:00")
    hurry(app)
    assert len(slack.posts("round_finished")) == 1


def test_a_read_that_was_dropped_holds_no_result(app, slack):
    play_to_last_hole(slack)
    slack.fault(HISTORY, "429", retry_after=600, count=-1)
    tick_at(slack, "2026-12-24 08:00")
    wait_for_waiting(app, "check")
    app.sql("DELETE FROM outbox WHERE lane = 'check'")  # as when its outcome cannot be stored
    assert tick_at(slack, "2026-12-24 08:16") == (1, 0)


def test_only_threads_with_new_replies_are_read_up_to_7_days_back(app, slack):
    slack.share("alice", 4)
    too_old = slack.say("erin", "Anyone?")["ts"]
    slack.morning()
    [standings] = slack.posts("standings_posted")
    quiet = slack.say("carol", "Tough one")["ts"]
    slack.say("dave", "It was", thread_ts=quiet)
    slack.say("dave", "Close", thread_ts=standings["ts"])
    slack.set_clock("2026-12-29 09:00")
    slack.catch_up()
    slack.share("bob", 2, thread_ts=standings["ts"], delivery="never")
    slack.share("erin", 3, thread_ts=too_old, delivery="never")
    before = len(slack.calls(method=REPLIES))
    slack.midnight()
    assert scores(app) == {("UALICE", MONDAY): 4, ("UBOB", MONDAY + 8): 2}
    assert [(call["args"]["ts"], float(call["args"]["oldest"]))
            for call in slack.calls(method=REPLIES)[before:]] == [
        (standings["ts"], instant("2026-12-29 00:00"))]


def late_morning(app, slack):
    slack.add_user("alice", is_admin=True)
    slack.command("alice", "set morning 23:58")
    slack.settle()
    assert app.sql("SELECT morning FROM channels") == [(23 * 60 + 58,)]


def test_a_morning_at_2358_gets_every_post_from_ticks_five_minutes_apart(app, slack):
    late_morning(app, slack)
    for day in (21, 22, 23, 24):
        slack.set_clock(f"2026-12-{day} 09:00")
        if day < 24:
            slack.share("alice", 4)
        for when in (f"{day} 23:55", f"{day + 1} 00:00", f"{day + 1} 00:05"):
            slack.set_clock(f"2026-12-{when}")
            slack.catch_up()
    first, second = texts(slack, "standings_posted")
    assert "after hole 1 of 3" in first and "after hole 2 of 3" in second
    assert len(slack.posts("round_finished")) == 1


@pytest.mark.parametrize("golf", [False, True])
def test_side_games_get_their_lines_after_a_morning_at_2358(app, slack, golf):
    late_morning(app, slack)
    slack.command("alice", "set games queens")
    for user in ("alice", "bob"):
        slack.say(user, "Queens #965 | 0:42\nlnkd.in/queens.")
    if golf:
        slack.share("alice", 4)
    for when in ("22 00:00", "22 23:55", "23 00:00", "23 00:05"):
        slack.set_clock(f"2026-12-{when}")
        slack.catch_up()
    [post] = texts(slack, "standings_posted" if golf else "side_games_posted")
    assert "Queens yesterday: 2 played" in post


@pytest.mark.parametrize("slack_is_back, posted", [("00:55", 1), ("00:59", 0)])
def test_late_standings_expire_an_hour_after_they_were_due(app, slack, slack_is_back, posted):
    late_morning(app, slack)
    slack.share("alice", 4)
    slack.midnight()
    slack.fault(POST, "429", retry_after=600, count=-1)
    assert tick_at(slack, "2026-12-22 23:58") == (0, 1)
    wait_for_waiting(app, "posts")
    slack.set_clock(f"2026-12-23 {slack_is_back}")
    slack.clear_faults()
    hurry(app)
    assert len(slack.posts("standings_posted")) == posted
