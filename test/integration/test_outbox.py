"""While Slack limps or a job goes wrong: what goes first, what is merged, and what expires."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import pytest

from delivery_support import (HASTY, HISTORY, POST, end_waits, hurry, key_of, methods,
                              play_to_last_hole, posted_keys, reply_key, wait_for_waiting)
from harness import wait_until
from harness.distance import Distance

NOTE = "chat.postEphemeral"


def hold_posts(app, user="alice", **fields):
    """A share whose reply meets a long rate limit, so that the channel's posts queue up."""
    app.slack.fault(POST, "429", retry_after=600)
    sent = app.slack.share(user, 4, **fields)
    wait_for_waiting(app, "posts")
    return sent


def stall_inserts(app, table):
    """Until the function `slow` is dropped."""
    app.sql(f"""CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql
                    AS 'BEGIN PERFORM pg_sleep(60); RETURN NEW; END';
                CREATE TRIGGER slow BEFORE INSERT ON {table}
                    FOR EACH ROW EXECUTE FUNCTION slow()""")


def crowd(slack, count, **fields):
    return [slack.share(slack.add_user(f"p{number}"), 4, **fields) for number in range(count)]


def keys_of(post):
    return post["metadata"]["event_payload"].get("keys", [key_of(post)])


def types(slack):
    return [post["metadata"]["event_type"] for post in slack.posts(thread_ts=None)]


def forget(slack, user):
    slack.command(user, "forget-me")
    assert slack.press(user, "Erase me")["status"] == 200


def test_standings_and_a_card_overtake_replies_which_are_merged(app, slack):
    slack.share("alice", 4)
    slack.settle()
    slack.midnight()
    slack.set_clock("2026-12-22 07:59")
    sent = [hold_posts(app), *crowd(slack, 59)]
    slack.set_clock("2026-12-22 08:00")
    slack.tick()
    slack.command("bob", "room new")
    hurry(app)
    assert types(slack) == ["hole_scored", "standings_posted", "room_opened", *["hole_scored"] * 3]
    merged = slack.posts("hole_scored")[1:]
    assert [key for post in merged for key in keys_of(post)] == [reply_key(each) for each in sent]
    for post in merged:
        assert post["text"].count(" shot 4") == len(post["blocks"]) == len(keys_of(post))


def test_only_old_replies_for_one_place_are_merged(app, slack):
    parent = slack.say("bob", "Scores here")["ts"]
    sent = [hold_posts(app), slack.share("bob", 3, thread_ts=parent), slack.share("carol", 5),
            slack.share("dave", 2, thread_ts=parent)]
    slack.advance(seconds=31)
    sent.append(slack.share("erin", 6))
    hurry(app)
    keys = [reply_key(each) for each in sent]
    assert [(post.get("thread_ts"), keys_of(post)) for post in slack.posts()] == [
        (None, [keys[0], keys[2]]), (parent, [keys[1], keys[3]]), (None, [keys[4]])]


def test_a_reply_that_may_have_been_posted_is_neither_overtaken_nor_merged(app, slack):
    slack.fault(POST, "accept_delay", seconds=60)
    sent = [slack.share("alice", 4), slack.share("bob", 3)]
    slack.command("bob", "room new")
    wait_until(slack.posts)
    app.server.kill()
    slack.advance(minutes=1)
    app.sql("UPDATE lanes SET ready_at = now()")
    app.server.start()
    slack.settle()
    assert types(slack) == ["hole_scored", "room_opened", "hole_scored"]
    assert [keys_of(post) for post in slack.posts("hole_scored")] == [
        [reply_key(each)] for each in sent]


def test_a_reply_that_was_looked_for_is_not_merged_after_being_overtaken(stack):
    stack.start_server(**HASTY)
    slack = stack.slack
    slack.fault(POST, "500")
    sent = [hold_posts(stack), slack.share("bob", 3)]
    slack.command("bob", "room new")
    slack.advance(seconds=31)
    hurry(stack)
    assert types(slack) == ["room_opened", "hole_scored", "hole_scored"]
    assert [keys_of(post) for post in slack.posts("hole_scored")] == [
        [reply_key(each)] for each in sent]


def test_a_merged_post_in_doubt_is_found_after_its_first_player_is_forgotten(app, slack):
    sent = [hold_posts(app), slack.share("bob", 3), slack.share("carol", 5)]
    slack.advance(minutes=1)
    slack.fault(POST, "accept_drop")
    slack.fault(HISTORY, "429", retry_after=600)
    hurry(app, until=slack.posts)
    wait_for_waiting(app, "doubts")
    forget(slack, "alice")
    [(payload,)] = app.sql("SELECT payload::text FROM outbox WHERE lane = 'doubts'")
    assert "UALICE" not in payload and "UBOB" in payload
    hurry(app)
    assert [keys_of(post) for post in slack.posts()] == [[reply_key(each) for each in sent]]


@pytest.mark.parametrize("fault", ["500", "accept_500"])
def test_a_post_in_doubt_lets_the_channel_go_on_and_is_posted_once(app, slack, fault):
    slack.fault(POST, fault)
    slack.fault(HISTORY, "429", retry_after=60)
    doubtful, following = slack.share("alice", 4), slack.share("bob", 3)
    hurry(app, until=lambda: slack.calls(method=HISTORY))
    wait_until(lambda: reply_key(following) in posted_keys(slack), "the next post")
    hurry(app)
    assert sorted(posted_keys(slack)) == [reply_key(doubtful), reply_key(following)]
    assert "set aside a post in doubt of T1/CWORDLE" in app.server.log()


def test_a_post_set_aside_at_once_still_gives_slack_time_to_show_it(stack):
    stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=30)
    stack.slack.fault(POST, "accept_500")
    stack.slack.share("alice", 4)
    wait_for_waiting(stack, "doubts", seconds=1)
    assert methods(stack.slack) == [POST]
    hurry(stack)
    assert methods(stack.slack) == [POST, HISTORY]


@pytest.mark.parametrize("killed", [False, True])
def test_a_post_is_looked_for_from_when_it_was_sent(app, slack, killed):
    hold_posts(app)
    slack.advance(hours=2)
    slack.fault(POST, "accept_delay" if killed else "accept_500", seconds=60)
    before = slack.now()
    hurry(app, until=slack.posts)
    if killed:
        app.server.kill()
        slack.advance(hours=1)
        app.sql("UPDATE lanes SET ready_at = now()")
        app.server.start()
    hurry(app)
    [search], [post] = slack.calls(method=HISTORY), slack.posts()
    clock_margin = 300 + max(0, slack.now() - time.time())
    assert before - clock_margin - 2 <= float(search["args"]["oldest"]) < float(post["ts"])


@pytest.mark.parametrize("back_at, posts, notes", [
    ("2026-12-22 23:58", ["hole_scored", "standings_posted"], 1),
    ("2026-12-23 00:58", ["hole_scored"], 1),
    ("2026-12-23 01:00", [], 0)])
def test_replies_notes_and_standings_expire(app, slack, back_at, posts, notes):
    slack.share("alice", 4)
    slack.settle()
    slack.midnight()
    mark = slack.mark()
    slack.fault(NOTE, "429", retry_after=600)
    hold_posts(app)
    slack.share("alice", 2)
    wait_for_waiting(app, "notes")
    slack.set_clock("2026-12-22 08:00")
    slack.tick()
    slack.set_clock(back_at)
    hurry(app)
    assert sorted(post["metadata"]["event_type"] for post in slack.posts(since=mark)) == posts
    assert len(slack.ephemerals()) == notes
    assert app.server.log().count("dropped an expired") == 3 - len(posts) - notes


@pytest.mark.parametrize("day, next_day, puzzle", [("2027-03-14", "2027-03-15", 2094),
                                                   ("2027-11-07", "2027-11-08", 2332)])
@pytest.mark.parametrize("back_at, replies", [("00:58", 1), ("01:00", 0)])
def test_expiry_allows_for_a_change_of_the_clocks(app, day, next_day, puzzle, back_at, replies):
    app.slack.set_clock(f"{day} 00:30")
    hold_posts(app, puzzle=puzzle)
    app.slack.set_clock(f"{next_day} {back_at}")
    hurry(app)
    assert len(app.slack.posts("hole_scored")) == replies


def queue_result(app, fault, **fields):
    play_to_last_hole(app.slack)
    app.slack.midnight()
    app.slack.fault(POST, fault, **fields)
    app.slack.set_clock("2026-12-24 08:00")


def test_a_result_never_expires(app, slack):
    queue_result(app, "429", retry_after=600)
    slack.tick()
    wait_for_waiting(app, "posts")
    slack.advance(days=30)
    hurry(app)
    assert posted_keys(slack, "round_finished") == ["CWORDLE:result:1"]


@pytest.mark.parametrize("outcome", ["is_archived", "invalid_blocks"])
def test_a_call_in_flight_does_not_bring_back_what_was_erased(app, slack, outcome):
    """Its outcome has the payload written again: to the held posts, or with a note of progress."""
    queue_result(app, "429", retry_after=600)
    slack.tick()
    wait_for_waiting(app, "posts")
    if outcome == "is_archived":
        slack.control("archive", delivery="never")
    else:
        app.sql("UPDATE outbox SET payload = jsonb_set(payload::jsonb, '{pages,0,blocks}', '[{}]')")
    slack.command("alice", "forget-me")
    slack.fault(POST, "delay", seconds=2)
    slack.fault(POST, "429", retry_after=600)
    end_waits(app)
    wait_until(lambda: slack.calls(method=POST, fault="delay"), "the call")
    assert slack.press("alice", "Erase me")["status"] == 200
    assert [call["outcome"] for call in slack.calls(fault="delay")] == [""]
    wait_until(lambda: not app.sql("SELECT FROM lanes WHERE lane = 'posts' AND ready_at"
                                   " < now() + interval '100 s'"), "the call's outcome")
    assert [call["outcome"] for call in slack.calls(fault="delay")] == [outcome]
    [(result,)] = app.sql("SELECT payload::text FROM held_posts"
                          " UNION ALL SELECT payload::text FROM outbox WHERE lane = 'posts'")
    assert "round_finished" in result and "alice" not in result.lower()


def test_a_job_that_fails_the_claim_backs_off_alone(app, slack):
    other = slack.add_channel("other")
    slack.fault(HISTORY, "429", retry_after=600, count=-1)
    for channel in ("CWORDLE", other):
        slack.share("alice", 4, channel=channel)
    slack.share("bob", 3, channel=other, delivery="never")
    slack.set_clock("2026-12-22 00:00")
    slack.tick()
    for channel in ("CWORDLE", other):
        wait_for_waiting(app, "check", channel)
    slack.clear_faults()
    app.sql("UPDATE formats SET timezone = 'Lost/Atlantis' WHERE channel = 'CWORDLE'")
    end_waits(app)  # only once: the backoff is what lets the other channel through
    wait_until(lambda: app.sql("SELECT channel FROM lanes") == [("CWORDLE",)], "the other's check")
    hurry(app, until=lambda: app.sql("SELECT FROM lanes WHERE failures > 2"))
    assert app.sql("SELECT name FROM people WHERE player = 'UBOB'") == [("bob",)]
    assert "will retry a check job of T1/CWORDLE: preparing it" in app.server.log()
    assert app.sql("SELECT kind, error FROM delivery_errors WHERE channel = 'CWORDLE'") == [
        ("check", "it failed in Postgres")]

    app.sql("UPDATE formats SET timezone = 'America/Los_Angeles'")
    hurry(app)
    assert app.sql("SELECT FROM channels WHERE checking") == []


def test_a_job_whose_outcome_is_refused_backs_off_alone(app, slack):
    channels = [slack.add_channel(f"golf{number}") for number in range(8)]
    slack.fault(POST, "429", retry_after=600, count=-1)
    for channel in channels:
        slack.share("alice", 4, channel=channel)
        wait_for_waiting(app, "posts", channel)
    app.sql(f"""CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql
                    AS 'BEGIN RAISE ''no''; END';
                CREATE TRIGGER refuse BEFORE DELETE ON outbox FOR EACH ROW
                    WHEN (OLD.channel = '{channels[5]}') EXECUTE FUNCTION refuse()""")
    slack.clear_faults()
    end_waits(app)
    wait_until(lambda: app.sql("SELECT channel, in_doubt, failures > 0 FROM lanes"
                               " WHERE lane = 'posts'") == [(channels[5], True, True)], "the rest")
    app.sql("DROP FUNCTION refuse CASCADE")
    hurry(app)
    assert sorted(post["channel"] for post in slack.posts()) == channels


def test_slacks_failures_do_not_count_as_the_databases(app, slack):
    slack.command("alice", "set replies board")
    app.sql("ALTER TABLE boards ADD CONSTRAINT refuse CHECK (false)")
    slack.fault(POST, "error", error="service_unavailable", count=7)
    slack.share("alice", 4)
    hurry(app, until=lambda: app.sql("SELECT FROM lanes WHERE store_failures > 0"))
    app.sql("ALTER TABLE boards DROP CONSTRAINT refuse")
    hurry(app)
    assert len(slack.posts("board_posted")) == len(app.sql("SELECT FROM boards")) == 1


def test_a_job_whose_outcome_takes_too_long_backs_off_alone(app, slack):
    other = slack.add_channel("other")
    slack.command("alice", "set replies board")
    stall_inserts(app, "boards")
    slack.share("alice", 4)
    wait_until(lambda: app.sql("SELECT FROM lanes WHERE failures > 0"), "the board to be put off")
    slack.share("bob", 3, channel=other)
    wait_until(lambda: slack.posts("hole_scored", channel=other), "the other's reply")
    assert app.sql("SELECT max(store_failures) FROM lanes") == [(0,)]  # so it is never dropped
    app.sql("DROP FUNCTION slow CASCADE")
    hurry(app)
    assert len(slack.posts("board_posted")) == len(app.sql("SELECT FROM boards")) == 1


def test_a_job_outwaits_a_full_disk(app, slack):
    slack.command("alice", "set replies board")
    app.sql("""CREATE SEQUENCE tries; CREATE FUNCTION starve() RETURNS trigger LANGUAGE plpgsql
                   AS $$ BEGIN IF nextval('tries') < 9 THEN RAISE disk_full; END IF;
                   RETURN NEW; END $$;
               CREATE TRIGGER starve BEFORE INSERT ON boards
                   FOR EACH ROW EXECUTE FUNCTION starve()""")
    slack.share("alice", 4)
    hurry(app)
    assert len(slack.posts("board_posted")) == len(app.sql("SELECT FROM boards")) == 1


def test_a_slow_read_of_history_is_never_given_up(app, slack):
    slack.share("alice", 4)
    slack.share("bob", 3, delivery="never")
    stall_inserts(app, "shares")
    slack.set_clock("2026-12-22 00:00")
    slack.tick()
    hurry(app, until=lambda: app.sql("SELECT FROM lanes WHERE failures > 6"))
    app.sql("DROP FUNCTION slow CASCADE")
    hurry(app)
    assert len(app.sql("SELECT FROM shares WHERE player = 'UBOB'")) == 1


def test_names_are_refreshed_twenty_a_minute(app, slack):
    crowd(slack, 45)
    slack.settle()
    slack.set_clock("2026-12-22 06:00")
    counts = []
    for _ in range(4):
        before = len(slack.calls(method="users.info"))
        slack.catch_up()
        slack.catch_up()
        counts.append(len(slack.calls(method="users.info")) - before)
        slack.advance(minutes=1)
    assert counts == [20, 20, 5, 0]


def test_a_rush_of_new_players_leaves_look_ups_for_organisers(app, slack):
    slack.share("alice", 4)
    slack.catch_up()
    for number in range(80):
        slack.share(slack.add_user(f"missed{number}"), 3, delivery="never")
    slack.midnight()
    crowd(slack, 5)
    counts = []
    for _ in range(2):
        slack.catch_up()
        counts.append(len(slack.calls(method="users.info")))
        slack.advance(minutes=1)
    assert counts == [1 + 70, 1 + 85]
    assert app.sql("SELECT FROM people WHERE name IS NULL") == []


def test_after_a_rate_limit_a_reminder_goes_before_names(app, slack):
    slack.command("alice", "remind 18:00")
    slack.settle()
    slack.fault("users.info", "429", retry_after=600, count=-1)
    names = [f"name:UP{number}" for number in range(len(crowd(slack, 5)))]
    slack.set_clock("2026-12-21 18:00")
    slack.tick()
    for lane in (*names, "remind:UALICE"):
        wait_for_waiting(app, lane, "")
    assert app.sql("SELECT lane FROM lanes ORDER BY ready_at LIMIT 1") == [("remind:UALICE",)]
    assert app.sql("SELECT FROM lanes, pauses"
                   " WHERE lane LIKE 'remind%' AND ready_at < until + interval '1 s'")


def test_an_idle_server_is_silent_until_a_tick_shows_it_work(stack):
    with Distance(stack.database) as far:
        stack.start_server(DATABASE_URL=far.url)
        stack.slack.share("alice", 4)
        stack.settle()

        def is_silent():
            far.transactions.clear()
            time.sleep(1.2)  # longer than two polls
            return not far.transactions

        wait_until(is_silent, "silence")
        stack.sql("""INSERT INTO lanes (team, channel, lane, queue, ready_at, lease)
                     VALUES ('T1', 'CWORDLE', 'posts', 0, now() + interval '1 s', 1);
                     INSERT INTO outbox (team, channel, lane, kind, payload, queued_at)
                     VALUES ('T1', 'CWORDLE', 'posts', 'post', %s, %s)""",
                  json.dumps({"pages": [{"text": "Left by a replica that died"}]}),
                  stack.slack.now() * 1_000_000)
        stack.slack.tick()
        wait_until(lambda: len(stack.slack.posts()) == 2, "the other replica's post")
        wait_until(is_silent, "silence")


def wait_for_a_blocked_statement(app):
    wait_until(lambda: app.sql("SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
                               " AND datname = current_database()"), "the server to wait")


@contextmanager
def worker_held_up(app):
    """Having posted a result, it waits to add the picture. Yields a cursor of what it waits for."""
    queue_result(app, "429", retry_after=600)
    app.slack.tick()
    wait_for_waiting(app, "posts")
    with closing(app.database.connect()) as other:
        other.cursor().execute("INSERT INTO lanes VALUES ('T1', 'CWORDLE', 'picture', 2, now())")
        end_waits(app)
        wait_for_a_blocked_statement(app)
        yield other.cursor()


def test_a_worker_that_adds_a_job_locks_lanes_in_everyones_order(app, slack):
    with worker_held_up(app) as other:
        other.execute("SELECT FROM lanes WHERE lane = 'posts' FOR UPDATE NOWAIT")
    hurry(app)
    assert len(slack.posts("round_finished")) == len(slack.activity(kind="upload")) == 1


def test_a_job_added_by_an_unanswered_commit_is_done(app, slack):
    slack.share("alice", 4)
    slack.settle()
    app.sql("""CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
               PERFORM pg_sleep(3); RETURN NULL; END $$;
               CREATE CONSTRAINT TRIGGER slow AFTER INSERT ON outbox INITIALLY DEFERRED
               FOR EACH ROW EXECUTE FUNCTION slow()""")
    assert slack.share("alice", 3)["status"] == 503
    wait_until(lambda: slack.ephemerals("alice"), "the note")


def test_a_claim_that_outlasts_slacks_timeout_still_makes_its_call(stack):
    stack.start_server(**HASTY)
    stack.sql("""CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql
                     AS 'BEGIN PERFORM pg_sleep(2); RETURN NEW; END';
                 CREATE TRIGGER slow BEFORE UPDATE ON lanes FOR EACH ROW
                     WHEN (NEW.lease IS NOT NULL AND NEW.lane = 'posts') EXECUTE FUNCTION slow()""")
    stack.slack.share("alice", 4)
    wait_until(lambda: stack.slack.posts("hole_scored"), "the reply")


def test_a_claim_that_is_slow_to_plan_still_makes_its_calls(stack):
    with Distance(stack.database) as far:
        stack.start_server(DATABASE_URL=far.url, **HASTY)
        slack = stack.slack
        channels = [slack.add_channel(f"golf{number}") for number in range(30)]
        slack.fault(POST, "429", retry_after=600, count=-1)
        for channel in channels:
            slack.command("alice", "set replies board", channel=channel)
            slack.share("alice", 4, channel=channel)
        stack.sql("DELETE FROM outbox WHERE lane = 'posts'")
        wait_until(lambda: not stack.sql("SELECT FROM lanes WHERE lease IS NOT NULL"), "a pause")
        slack.clear_faults()
        far.milliseconds = 25
        end_waits(stack)
        wait_until(lambda: len(slack.posts("board_posted")) >= 10, "ten boards", 60)
        far.milliseconds = 0
        hurry(stack)
        assert len(slack.posts("board_posted")) == len(channels)
        stack.server.stop()


@pytest.mark.slow
def test_a_slow_worker_goes_on_posting_amid_a_rush(app, slack):
    channels = [slack.add_channel(f"c{number}") for number in range(1500)]
    app.sql("""CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
               IF current_query() LIKE 'WITH leased%' THEN PERFORM pg_sleep(2.5); END IF;
               RETURN NULL; END $$;
               CREATE TRIGGER slow BEFORE UPDATE ON lanes EXECUTE FUNCTION slow()""")
    with ThreadPoolExecutor(20) as threads:
        while len(slack.posts()) < 50:
            assert channels, "nothing is posted while shares keep coming"
            list(threads.map(lambda channel: slack.share("alice", 4, channel=channel),
                             [channels.pop() for _ in range(100)]))
            time.sleep(1)
    app.sql("DROP FUNCTION slow CASCADE")
    slack.settle(60)
    assert len(slack.posts()) == 1500 - len(channels)


def test_a_reply_that_waited_for_its_worker_does_not_outlive_an_erasure(app, slack):
    channel = slack.add_channel("aside")
    with worker_held_up(app):
        slack.share("bob", 4, channel=channel)
        assert app.run("forget", "--team", "T1", "--user", "UBOB", "--yes").returncode == 0
    kept = slack.share("carol", 3, channel=channel)
    slack.settle()
    assert posted_keys(slack, channel=channel) == [reply_key(kept, channel)]


def test_erasure_locks_a_lane_before_its_jobs(app, slack):
    hold_posts(app)
    with ThreadPoolExecutor(1) as threads, closing(app.database.connect()) as worker:
        worker.cursor().execute("SELECT FROM lanes WHERE lane = 'posts' FOR UPDATE")
        erased = threads.submit(forget, slack, "alice")
        wait_for_a_blocked_statement(app)
        worker.cursor().execute("SELECT FROM outbox WHERE lane = 'posts' FOR UPDATE NOWAIT")
    erased.result()
    hurry(app)
    assert slack.posts() == []


def test_a_workspaces_erasure_locks_lanes_in_order_and_before_their_jobs(app):
    app.sql("INSERT INTO lanes SELECT 'T2', '', lane, 0, now() + interval '1 h'"
            " FROM unnest('{c,b,a}'::text[]) lane;"
            "INSERT INTO outbox (team, channel, lane, kind, payload, queued_at)"
            " SELECT team, channel, lane, 'post', '{}', 0 FROM lanes")
    for _ in ("outbox", "lanes"):
        with ThreadPoolExecutor(1) as threads, closing(app.database.connect()) as worker:
            worker.cursor().execute("SELECT FROM lanes WHERE lane = 'a' FOR UPDATE")
            erased = threads.submit(app.sql, "SELECT erase_workspace_batch('T2')")
            wait_for_a_blocked_statement(app)
            worker.cursor().execute("SELECT FROM lanes FOR UPDATE NOWAIT;"
                                    "SELECT FROM outbox FOR UPDATE NOWAIT")
        assert erased.result() == [(True,)]
    assert app.sql("SELECT FROM lanes UNION ALL SELECT FROM outbox") == []
