"""Postgres is far away: round trips grow with batches, and never with what is in them."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from delivery_support import HISTORY, hurry, scores
from golf_support import change, envelope, message
from harness import Distance, share_text, wait_until

STORE = "INSERT INTO shares"
PLAYERS = [f"UP{number}" for number in range(200)]


@pytest.fixture
def far(stack):
    with Distance(stack.database) as distance:
        stack.start_server(DATABASE_URL=distance.url)
        yield distance
        distance.milliseconds = 0


def send_at_once(stack, events):
    with ThreadPoolExecutor(len(events)) as threads:
        return list(threads.map(lambda event: stack.server.signed(envelope(event)).status, events))


def test_200_shares_in_one_channel_are_all_taken_at_the_first_try(stack, far):
    now = stack.slack.now()
    far.milliseconds = 30
    assert send_at_once(stack, [
        message(f"{now}.{number:06}", share_text(2011, 4), user=player)
        for number, player in enumerate(PLAYERS)]) == [200] * len(PLAYERS)
    assert scores(stack) == {(player, 2011): 4 for player in PLAYERS}
    assert sum(far.round_trips(STORE)) < len(PLAYERS) / 2
    assert max(far.round_trips(STORE)) <= 3


def test_shares_that_depend_on_each_other_fare_in_one_batch_as_they_would_alone(stack, far):
    slack, now = stack.slack, stack.slack.now()
    slack.share("carol", 4)
    slack.catch_up()
    first, second = (message(f"{now}.00010{n}", share_text(2011, n)) for n in (2, 3))
    wrong = message(f"{now}.000200", share_text(1999, 5), user="UBOB")
    mended = change(f"{now + 2}.000000", {**wrong, "text": share_text(2011, 5)}, wrong)
    events = [second, first, first, second, mended, wrong, mended]
    far.transactions.clear()
    with ThreadPoolExecutor(len(events)) as threads, closing(stack.database.connect()) as holder:
        holder.cursor().execute("SELECT FROM channels FOR UPDATE")
        answers = []
        for event in events:
            answers.append(threads.submit(stack.server.signed, envelope(event)))
            wait_until(lambda: stack.server.health()["pending"] == len(answers), "the queue")
        holder.rollback()
    assert [answer.result().status for answer in answers] == [200] * len(events)
    assert len(far.round_trips(STORE)) == 1
    slack.settle()
    assert scores(stack) == {("UCAROL", 2011): 4, ("UALICE", 2011): 2, ("UBOB", 2011): 5}
    assert len(slack.posts("hole_scored")) == 4  # alice's earlier share replaces her later one


def test_shares_on_days_off_cost_no_round_trips_of_their_own(stack, far):
    slack, now = stack.slack, stack.slack.now()
    slack.command("alice", "set early on")
    slack.command("alice", "skip today to tomorrow")
    far.milliseconds = 30
    assert set(send_at_once(stack, [
        message(f"{now}.{number:06}", share_text(2011 + number % 2, 4), user=PLAYERS[number // 2])
        for number in range(40)])) == {200}
    assert max(far.round_trips(STORE)) <= 3
    far.milliseconds = 0
    slack.settle()
    assert len(slack.calls(method="chat.postEphemeral")) == 20


def test_taking_in_early_shares_costs_a_few_round_trips(stack, far):
    slack = stack.slack
    for number in range(30):
        slack.share(slack.add_user(f"player{number}"), 3, puzzle=2012)
    slack.settle()
    far.transactions.clear()
    slack.command("alice", "set early on")
    [taking] = far.round_trips(STORE)
    assert taking <= 10
    assert stack.sql("SELECT outcome, count(*) FROM shares GROUP BY 1") == [("played", 30)]


def miss_a_page(slack):
    slack.share("alice", 4)
    slack.catch_up()
    for number in range(45):
        player = slack.add_user(f"player{number}")
        slack.share(player, 3, delivery="never")
        slack.share(player, 2, delivery="never")


def test_a_page_of_history_costs_a_few_round_trips(stack, far):
    miss_a_page(stack.slack)
    far.transactions.clear()
    far.milliseconds = 50
    stack.slack.midnight()
    assert sorted(scores(stack).values()) == [3] * 45 + [4]
    [page] = far.round_trips(STORE)
    assert page <= 6


def slow_down_shares(stack, seconds, condition):
    stack.sql(f"""
        CREATE OR REPLACE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep({seconds}); RETURN NEW; END';
        CREATE OR REPLACE TRIGGER dawdle BEFORE INSERT ON shares
            FOR EACH ROW WHEN ({condition}) EXECUTE FUNCTION dawdle()""")


def test_a_slow_page_shrinks_and_keeps_no_live_share_out(app, slack):
    miss_a_page(slack)
    slow_down_shares(app, 0.035, "NOT NEW.answered")  # over 3 s for the page
    slack.set_clock("2026-12-22 00:00")
    with ThreadPoolExecutor() as threads:
        threads.submit(slack.tick)
        wait_until(lambda: app.sql("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
                                   " AND datname = current_database()"), "the page")
        assert slack.share("bob", 5)["status"] == 200
    hurry(app)
    assert sorted(scores(app).values()) == [3] * 45 + [4, 5]
    sizes = [int(call["args"]["limit"]) for call in slack.calls(method=HISTORY)]
    assert sizes[:4] == [100, 50, 25, 12]


@pytest.mark.slow
def test_past_capacity_the_surplus_is_refused_and_no_work_is_wasted(stack, far):
    stack.slack.share("alice", 4)
    stack.slack.catch_up()
    now = stack.slack.now()
    slow_down_shares(stack, 0.008, "true")  # 125 a second, so about 300 in a share's time
    statuses = send_at_once(stack, [
        message(f"{now}.{number:06}", share_text(2011, 4), user=f"UP{number}")
        for number in range(500)])
    assert set(statuses) == {200, 503}
    assert len(scores(stack)) - 1 == statuses.count(200) >= 128
    assert "transaction failed" not in stack.server.log()


def test_a_share_that_postgres_refuses_costs_no_other_of_its_batch(stack, far):
    stack.slack.share("alice", 4)
    now = stack.slack.now()
    stack.sql("ALTER TABLE shares ADD CHECK (player <> 'UP20')")
    far.milliseconds = 30
    statuses = send_at_once(stack, [
        message(f"{now}.{number:06}", share_text(2011, 4), user=player)
        for number, player in enumerate(PLAYERS[:40])])
    assert statuses == [200] * 20 + [503] + [200] * 19


def test_a_stop_amid_a_rush_runs_to_its_end(stack, far):
    stack.slack.share("alice", 4)
    stack.slack.catch_up()
    now = stack.slack.now()
    slow_down_shares(stack, 0.02, "true")
    with closing(stack.database.connect()) as holder, ThreadPoolExecutor(1) as thread:
        holder.cursor().execute("SELECT FROM channels FOR UPDATE")
        statuses = thread.submit(send_at_once, stack, [
            message(f"{now}.{number:06}", share_text(2011, 4), user=player)
            for number, player in enumerate(PLAYERS[:12])])
        wait_until(lambda: stack.server.health()["pending"] == 12, "the queue")
        holder.rollback()
        stack.server.stop()
    assert statuses.result() == [200] * 12
    assert stack.server.log().endswith("info stopped\n")


def test_a_slow_channel_costs_no_other_of_its_batch(stack, far):
    slack = stack.slack
    channels = [slack.add_channel(f"golf{number}") for number in range(12)]
    for channel in channels:
        slack.share("bob", 4, channel=channel)
    slack.catch_up()
    slow_down_shares(stack, 60, f"NEW.channel = '{channels[8]}'")
    far.milliseconds = 20
    statuses = send_at_once(stack, [
        {**message(f"{slack.now()}.000999", share_text(2011, 4)), "channel": channel}
        for channel in channels])
    assert statuses == [200] * 8 + [503] + [200] * 3


def make_slow_channels(stack, count):
    slow = [stack.slack.add_channel(f"slow{number}") for number in range(count)]
    for channel in ("CWORDLE", *slow):
        stack.slack.share("bob", 4, channel=channel)
    stack.slack.catch_up()
    slow_down_shares(stack, 60, "NEW.channel <> 'CWORDLE'")
    return slow


def send_to(stack, channel, serial="000999"):
    event = {**message(f"{stack.slack.now()}.{serial}", share_text(2011, 4)), "channel": channel}
    return stack.server.signed(envelope(event)).status


def sleepers(stack):
    return len(stack.sql("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
                         " AND datname = current_database()"))


def occupy_committers(stack, threads, slow):
    stuck = []
    for channel in slow:
        stuck.append(threads.submit(send_to, stack, channel))
        wait_until(lambda: sleepers(stack) == len(stuck), "a committer each")
    return stuck


def test_slow_channels_leave_a_committer_to_the_others(stack, far):
    slow = make_slow_channels(stack, 3)
    with ThreadPoolExecutor(4) as threads:
        stuck = occupy_committers(stack, threads, slow)
        stuck.append(threads.submit(send_to, stack, slow[0], "001000"))  # waits behind the first
        wait_until(lambda: stack.server.health()["pending"] == 4, "the queue")
        assert send_to(stack, "CWORDLE") == 200
        assert sleepers(stack) == 3 and not any(each.done() for each in stuck)
        assert [each.result() for each in stuck] == [503] * 4
    stack.sql("DROP FUNCTION dawdle CASCADE")
    assert [send_to(stack, channel) for channel in slow] == [200] * 3


@pytest.mark.slow
def test_a_share_that_waited_behind_a_slow_one_takes_no_other_channel_with_it(stack):
    stack.start_server(WORDLE_GOLF_DATABASE_CONNECTIONS=3)  # so two committers
    slow = make_slow_channels(stack, 2)
    with ThreadPoolExecutor(4) as threads:
        occupy_committers(stack, threads, slow)
        time.sleep(1)  # so that the next two have a second left when a committer is free
        follower = threads.submit(send_to, stack, slow[0], "001000")
        wait_until(lambda: stack.server.health()["pending"] == 3, "the queue")
        assert send_to(stack, "CWORDLE") == 200
        assert not follower.done()
    assert f"ms over the shares of T1/{slow[0]}" in stack.server.log()
