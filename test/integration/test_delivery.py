"""Each class of Slack error. Cases that differ only in their fault run side by side in channels."""

import time

import pytest

from delivery_support import (HASTY, HISTORY, POST, REPLIES, end_waits, hurry, key_of, methods,
                              play_to_last_hole, posted_keys, reply_key, scores, wait_for_waiting)
from harness import puzzle_of, share_text, wait_until
from harness.server import message_event


def share_into_faults(slack, method, faults):
    """For each fault, alice shares in a new channel that has it. Returns {channel: share}."""
    sent = {}
    for fault in faults:
        channel = slack.add_channel(fault.replace("_", "x"))
        if fault in ("429", "500", "drop", "accept_500", "accept_drop", "garbage", "oversized"):
            slack.fault(method, fault, channel=channel, bytes=5 * 1024 * 1024)
        else:
            slack.fault(method, "error", error=fault, channel=channel)
        sent[channel] = slack.share("alice", 4, channel=channel)
    return sent


def queue_long_standings(app):
    """Monday has so many players that the standings, due at the next tick, take three pages."""
    for number in range(70):
        user = app.slack.add_user(f"p{number}", display_name=f"{number:080}")
        app.slack.share(user, 4, delivery="never")
    app.slack.share("alice", 4)
    app.slack.midnight()
    app.slack.set_clock("2026-12-22 08:00")
    return ["CWORDLE:standings:2012", "CWORDLE:standings:2012:2", "CWORDLE:standings:2012:3"]


def test_errors_that_pass_are_retried_without_a_search(app, slack):
    sent = share_into_faults(slack, POST, [
        "429", "ratelimited", "rate_limited", "service_unavailable", "request_timeout",
        "team_added_to_org", "org_login_required"])
    hurry(app)
    for channel, share in sent.items():
        assert methods(slack, channel) == [POST, POST]
        assert posted_keys(slack, channel=channel) == [reply_key(share, channel)]
    assert app.sql("SELECT 1 FROM outbox UNION ALL SELECT 1 FROM lanes") == []


@pytest.mark.slow
def test_waits_double_and_are_jittered(app, slack):
    channels = [slack.add_channel(f"busy{number}") for number in range(8)]
    slack.fault(POST, "429", retry_after=600, count=len(channels))
    slack.fault(POST, "error", error="service_unavailable", count=-1)
    for channel in channels:
        slack.share("alice", 4, channel=channel)
        wait_for_waiting(app, "posts", channel)
    app.sql("UPDATE lanes SET failures = 5 WHERE lane = 'posts'")
    end_waits(app)
    wait_until(lambda: len(app.sql("SELECT 1 FROM lanes WHERE failures = 6")) == len(channels))
    failed_at = {call["channel"]: call["time"] for call in slack.calls(method=POST)}
    waits = [float(ready) - failed_at[channel] for channel, ready in app.sql(
        "SELECT channel, extract(epoch FROM ready_at) FROM lanes WHERE lane = 'posts'")]
    assert 16 <= min(waits) and max(waits) < 40  # the sixth is half to all of 32 s
    assert max(waits) - min(waits) > 1


@pytest.mark.slow
def test_nothing_is_given_up_while_slack_cannot_be_reached(stack):
    stack.start_server(SLACK_API_URL=f"http://127.0.0.1:{stack.reserve_port()}/api/")
    sent = [stack.slack.share("alice", 4), stack.slack.share("bob", 3)]
    wait_until(lambda: stack.sql("UPDATE lanes SET failures = 99 WHERE lane = 'posts'"
                                 " AND failures > 0 AND lease IS NULL RETURNING 1"))
    end_waits(stack)
    wait_for_waiting(stack, "posts", seconds=10)
    stack.server.environment = stack.environment()
    stack.server.restart()
    hurry(stack)
    assert methods(stack.slack) == [POST, POST]
    assert posted_keys(stack.slack) == [reply_key(share) for share in sent]


def test_permanent_errors_are_logged_and_do_not_block_the_channel(app, slack):
    codes = ["invalid_arguments", "invalid_json", "no_text", "metadata_too_large", "missing_scope",
             "restricted_action", "message_limit_exceeded", "accesslimited",
             "ekm_access_denied", "not_in_channel", "channel_not_found", "is_archived",
             "invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired",
             "a_code_of_tomorrow"]
    channels = list(share_into_faults(slack, POST, codes))
    following = [slack.share("bob", 3, channel=channel) for channel in channels]
    slack.settle()
    for code, channel, share in zip(codes, channels, following):
        assert methods(slack, channel) == [POST, POST]
        assert posted_keys(slack, channel=channel) == [reply_key(share, channel)]
        assert f"gave up a post job of T1/{channel}: {POST}: {code}" in app.server.log()
    assert [len(channel["submissions"]) for channel in app.export()["channels"]] == [2] * len(codes)


def test_a_post_in_doubt_is_sent_again_only_if_history_lacks_it(app, slack):
    taken = share_into_faults(slack, POST, ["accept_500", "accept_drop", "garbage", "oversized"])
    lost = share_into_faults(slack, POST, ["500", "drop", "internal_error", "fatal_error"])
    hurry(app)
    for channel, share in {**taken, **lost}.items():
        assert methods(slack, channel) == [POST, HISTORY] + [POST] * (channel in lost)
        assert posted_keys(slack, channel=channel) == [reply_key(share, channel)]


def test_a_reused_connection_that_drops_does_not_repeat_the_post(app, slack):
    first = slack.share("alice", 4)
    slack.settle()
    slack.fault(POST, "accept_drop")
    sent = [first, slack.share("bob", 3), slack.share("carol", 5)]
    hurry(app)
    assert methods(slack) == [POST, POST, HISTORY, POST]
    assert posted_keys(slack) == [reply_key(share) for share in sent]


@pytest.mark.slow
def test_the_search_waits_for_a_post_that_lands_after_its_timeout(stack):
    stack.start_server(**HASTY)
    stack.slack.fault(POST, "delay", seconds=1.2)
    sent = stack.slack.share("alice", 4)
    stack.settle()
    assert methods(stack.slack)[:2] == [POST, HISTORY]
    assert posted_keys(stack.slack) == [reply_key(sent)]


def test_kill_in_mid_call(app, slack):
    lost = slack.add_channel("lost")
    slack.fault(POST, "accept_delay", seconds=60, channel="CWORDLE")
    slack.fault(POST, "delay", seconds=600, channel=lost)
    slack.fault("chat.postEphemeral", "accept_delay", seconds=60)
    sent = {channel: slack.share("alice", 4, channel=channel) for channel in ("CWORDLE", lost)}
    slack.share("alice", 2)
    wait_until(lambda: slack.posts() and slack.ephemerals() and slack.calls(channel=lost))
    app.server.kill()
    app.sql("UPDATE lanes SET ready_at = now()")  # the leases run out
    app.server.start()
    slack.settle()
    for channel, share in sent.items():
        assert posted_keys(slack, channel=channel) == [reply_key(share, channel)]
    assert len(slack.ephemerals()) == 1
    assert scores(app) == {("UALICE", 2011): 4}


def test_searches_page_through_channels_and_threads_and_outlive_cursors(app, slack):
    slack.cap_pages(2)
    threaded = slack.add_channel("threaded")
    parent = slack.say("bob", "Scores here", channel=threaded)["ts"]
    for _ in range(5):
        slack.say("bob", "chat", channel=threaded, thread_ts=parent)
    slack.fault(POST, "accept_drop", count=2)
    for method in (HISTORY, REPLIES):
        slack.fault(method, "429", retry_after=600)
        slack.fault(method, "error", error="invalid_cursor", skip=1)
    sent = {"CWORDLE": slack.share("alice", 4),
            threaded: slack.share("alice", 4, channel=threaded, thread_ts=parent)}
    wait_until(lambda: len(slack.posts()) == 2)
    for _ in range(5):
        slack.say("bob", "chat")
    hurry(app)
    # Limited, a page, an expired cursor, and the two other pages.
    assert methods(slack) == [POST] + [HISTORY] * 5
    assert methods(slack, threaded) == [POST] + [REPLIES] * 6  # the share is a message more
    for channel, share in sent.items():
        assert posted_keys(slack, channel=channel) == [reply_key(share, channel)]


def test_a_reply_outlives_its_thread(app, slack):
    faults = {"locked": ("error", "restricted_action_thread_locked"),
              "taken": ("accept_drop", "ok"), "lost": ("drop", "drop")}
    sent = {}
    for name, (kind, error) in faults.items():
        channel = slack.add_channel(name)
        slack.fault(POST, kind, error=error, channel=channel)
        # A thread that Slack no longer has: it puts the reply into the channel.
        sent[channel] = slack.control("emit", channel=channel, event={
            "type": "message", "channel": channel, "user": "UALICE", "text": "Wordle 2,011 4/6",
            "ts": f"{slack.now()}.000100", "thread_ts": f"{slack.now() - 60}.000100"})
    hurry(app)
    assert methods(slack, "CLOCKED") == [POST, POST]
    assert "thread_ts" not in slack.calls(channel="CLOCKED")[-1]["args"]
    assert methods(slack, "CTAKEN") == [POST, REPLIES, HISTORY]
    assert methods(slack, "CLOST") == [POST, REPLIES, HISTORY, POST]
    assert [len(slack.posts(channel=channel)) for channel in sent] == [1, 1, 1]


def test_pages_in_doubt_are_found_and_stay_in_the_first_ones_thread(app, slack):
    keys = queue_long_standings(app)
    slack.fault(POST, "accept_drop", count=2)
    slack.fault(POST, "500")
    slack.control("tick")
    hurry(app)
    first, *rest = slack.posts("standings_posted")
    assert [key_of(page) for page in (first, *rest)] == keys
    assert [page["thread_ts"] for page in rest] == [first["ts"]] * 2
    assert methods(slack)[-7:] == [POST, HISTORY, POST, REPLIES, POST, REPLIES, POST]


def test_a_refused_page_costs_only_itself(app, slack):
    keys = queue_long_standings(app)
    slack.fault(POST, "error", error="invalid_blocks", skip=1, count=2)
    slack.catch_up()
    assert posted_keys(slack, "standings_posted") == [keys[0], keys[2]]
    assert f"{POST}: invalid_blocks" in app.server.log()


def test_a_private_note_is_retried_unless_in_doubt(app, slack):
    sent = share_into_faults(slack, "chat.postEphemeral", ["429", "500", "accept_drop"])
    for channel in sent:
        slack.share("alice", 2, channel=channel)
    hurry(app)
    assert [methods(slack, channel).count("chat.postEphemeral") for channel in sent] == [2, 1, 1]
    assert [len(slack.ephemerals(channel=channel)) for channel in sent] == [1, 0, 1]


def test_retry_after_covers_one_channel_for_posts_and_one_workspace_for_other_methods(app, slack):
    other = slack.add_channel("other")
    slack.fault(POST, "429", retry_after=600, channel="CWORDLE")
    slack.fault("chat.postEphemeral", "429", retry_after=600, channel=other)
    sent = [slack.share("alice", 4), slack.share("bob", 3)]
    wait_for_waiting(app, "posts", seconds=500)
    slack.share("alice", 2)
    wait_until(slack.ephemerals, "a note in the channel whose posts wait")
    slack.share("alice", 4, channel=other)
    slack.share("alice", 2, channel=other)
    wait_for_waiting(app, "notes", other, seconds=500)
    slack.share("bob", 2)
    wait_for_waiting(app, "notes", seconds=500)
    slack.share("bob", 3, channel=other)
    wait_until(lambda: len(slack.posts(channel=other)) == 2, "posts in the other channel")
    assert methods(slack) == [POST, "chat.postEphemeral"]

    # The same token serves this workspace too, so only its own pause could hold the note.
    slack.add_team("T2")
    slack.share("alice", 4, puzzle=5, team="T2")
    wait_until(lambda: len(slack.ephemerals()) == 2, "a note in another workspace")

    hurry(app)
    assert posted_keys(slack, channel="CWORDLE") == [reply_key(share) for share in sent]
    assert len(slack.ephemerals()) == 4


def test_retry_after_is_waited_out_and_then_pruned(app, slack):
    slack.fault(POST, "429", retry_after=1)
    slack.share("alice", 4)
    slack.settle()
    limited, retried = slack.calls(method=POST)
    assert retried["time"] - limited["time"] >= 1
    slack.tick()
    assert app.sql("SELECT 1 FROM pauses") == []


def test_a_channel_that_hangs_delays_no_other(stack):
    stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=60)
    slack = stack.slack
    for number in range(10):
        channel = slack.add_channel(f"dead{number}")
        slack.fault(POST, "delay", seconds=600, channel=channel)
        slack.share("alice", 4, channel=channel)
    sent = slack.share("alice", 4)
    assert wait_until(lambda: posted_keys(slack)) == [reply_key(sent)]
    wait_until(lambda: len(slack.calls(method=POST, fault="delay")) == 10, "the hanging calls")
    assert [call["outcome"] for call in slack.calls(method=POST, fault="delay")] == [""] * 10
    stack.server.kill()


@pytest.mark.parametrize("error, column, tries", [("internal_error", "doubts", 6),
                                                  ("service_unavailable", "failures", 30)])
def test_a_post_that_always_fails_is_given_up_in_the_end(app, slack, error, column, tries):
    slack.fault(POST, "429", retry_after=600)
    slack.fault(POST, "error", error=error)
    slack.share("alice", 4)
    following = slack.share("bob", 3)
    wait_for_waiting(app, "posts")
    app.sql(f"UPDATE lanes SET {column} = %s WHERE lane = 'posts'", tries - 1)
    slack.advance(minutes=6)
    hurry(app)
    assert posted_keys(slack) == [reply_key(following)]
    assert f"gave up a post job of T1/CWORDLE: {POST}: {error}" in app.server.log()


@pytest.mark.slow
def test_a_short_outage_costs_no_post_however_many_tries_it_takes(app, slack):
    slack.fault(POST, "429", retry_after=600)
    slack.fault(POST, "500")
    sent = slack.share("alice", 4)
    wait_for_waiting(app, "posts")
    app.sql("UPDATE lanes SET doubts = 10 WHERE lane = 'posts'")
    hurry(app)
    assert posted_keys(slack) == [reply_key(sent)]


@pytest.mark.parametrize("error", ["restricted_action", "message_limit_exceeded",
                                   "a_code_of_tomorrow"])
def test_a_result_refused_through_no_fault_of_its_own_is_tried_in_an_hour(app, slack, error):
    play_to_last_hole(slack)
    slack.fault(POST, "error", error=error)
    slack.morning()
    assert slack.posts("round_finished") == []
    slack.advance(minutes=61)
    slack.catch_up()
    assert posted_keys(slack, "round_finished") == ["CWORDLE:result:1"]
    assert app.sql("SELECT 1 FROM held_posts") == []


def test_a_post_in_doubt_is_found_when_slack_stamps_it_by_the_real_clock(stack, tmp_path):
    slack, ahead = stack.slack, 3 * 86400
    (tmp_path / "ahead").write_text(str(ahead))
    server = stack.start_server(WORDLE_GOLF_CLOCK_FILE=tmp_path / "ahead")
    slack.set_clock(int(time.time()))
    slack.fault(POST, "accept_drop")
    now = slack.now() + ahead
    assert server.signed(message_event("UALICE", share_text(puzzle_of(now), 4), now)).status == 200
    hurry(stack)
    assert methods(slack) == [POST, HISTORY]
