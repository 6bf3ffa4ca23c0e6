"""A channel or a sweep in trouble is put off and reported, and the rest of the tick goes on."""

import pytest
from harness import Distance, wait_until
from harness.install import MANY

REFUSE = "RAISE EXCEPTION ''no''"
HANG = "PERFORM pg_sleep(60)"
TROUBLES = [REFUSE, pytest.param(HANG, marks=pytest.mark.slow)]


def play_in_channels(slack, count):
    channels = [slack.add_channel(f"golf{number}") for number in range(count)]
    for channel in channels:
        slack.share("alice", 4, channel=channel)
    slack.catch_up()
    return channels


def plant(stack, trouble, trigger):
    stack.sql(f"CREATE FUNCTION trouble() RETURNS trigger LANGUAGE plpgsql"
              f" AS 'BEGIN {trouble}; RETURN NEW; END';"
              f" CREATE TRIGGER trouble BEFORE {trigger} EXECUTE FUNCTION trouble()")


def posted_in(slack):
    return sorted(post["channel"] for post in slack.posts("standings_posted"))


def times_put_off(stack, part):
    return int(stack.server.metrics().split(f'tick_put_off_total{{part="{part}"}} ')[1].split()[0])


@pytest.mark.parametrize("trouble", TROUBLES, ids=["refused", "slow"])
def test_a_channel_is_singled_out(app, slack, trouble):
    bad, *good = channels = play_in_channels(slack, 4)
    slack.midnight()
    plant(app, trouble, f"INSERT ON rounds FOR EACH ROW WHEN (NEW.channel = '{bad}')")
    slack.set_clock("2026-12-22 08:00")
    slack.tick()
    wait_until(lambda: posted_in(slack) == good and times_put_off(app, "channel"), "the others")
    assert f"cannot tally T1/{bad}" in app.server.log()
    assert slack.tick()["remaining"] == 0 and times_put_off(app, "channel") == 1

    app.sql("DROP FUNCTION trouble CASCADE")
    slack.advance(minutes=6)
    slack.catch_up()
    assert posted_in(slack) == channels


def test_many_channels_at_fault_stop_no_other(app, slack):
    channels = sorted(play_in_channels(slack, 20))
    bad, good = channels[::2], channels[1::2]
    slack.midnight()
    plant(app, REFUSE, f"INSERT ON rounds FOR EACH ROW WHEN (NEW.channel IN {tuple(bad)})")
    slack.set_clock("2026-12-22 08:00")
    slack.tick()
    wait_until(lambda: posted_in(slack) == good and times_put_off(app, "channel") == len(bad),
               "the others")


@pytest.mark.parametrize("trouble", TROUBLES, ids=["refused", "slow"])
def test_a_sweep_backs_off(app, slack, trouble):
    channels = play_in_channels(slack, 1)
    slack.midnight()
    plant(app, trouble, "UPDATE ON reminders FOR EACH STATEMENT")
    slack.set_clock("2026-12-22 08:00")
    slack.tick()
    wait_until(lambda: posted_in(slack) == channels, "the standings")
    for seconds, failures in [(0, 1), (70, 2), (70, 2), (70, 3)]:
        slack.advance(seconds=seconds)
        slack.tick()
        assert times_put_off(app, "reminders") == failures
    assert "cannot sweep reminders: trying again in 4 min" in app.server.log()


@pytest.mark.parametrize("trouble", TROUBLES, ids=["refused", "slow"])
def test_a_room_is_singled_out(app, slack, trouble):
    def open_rooms():
        return app.sql("SELECT id FROM rooms WHERE state <> 'closed' ORDER BY id")

    for host in ("alice", "bob", "carol"):
        slack.command(host, "room new")
    slack.settle()
    _, bad, _ = open_rooms()
    plant(app, trouble, f"UPDATE ON rooms FOR EACH ROW WHEN (NEW.id = {bad[0]})")
    slack.advance(days=2)
    slack.tick()
    wait_until(lambda: open_rooms() == [bad], "the others")
    slack.tick()
    assert times_put_off(app, "rooms") == 1
    assert f"cannot sweep room {bad[0]} of T1: trying again in 1 min" in app.server.log()

    app.sql("DROP FUNCTION trouble CASCADE")
    slack.advance(minutes=2)
    slack.catch_up()
    assert open_rooms() == []


def test_a_recount_that_cannot_be_stored_holds_up_no_other(app, slack):
    def waiting():
        rows = app.sql("SELECT channel FROM channels WHERE recount_days <> '{}'")
        return [channel for channel, in rows]

    bad = min(play_in_channels(slack, 3))
    app.sql("UPDATE channels SET recount_days = '{1}', due_at = 0")
    plant(app, REFUSE, "UPDATE ON channels FOR EACH ROW"
          f" WHEN (NEW.channel = '{bad}' AND NEW.recount_days = '{{}}')")
    slack.tick()
    wait_until(lambda: waiting() == [bad], "the others")

    app.sql("DROP FUNCTION trouble CASCADE")
    slack.catch_up()
    assert waiting() == []


def test_a_workspace_that_cannot_be_erased_is_singled_out(stack):
    stack.start_server(**MANY)
    stack.sql("INSERT INTO installations (team, installed_at, uninstalled_at)"
              " VALUES ('T2', 0, 1), ('T3', 0, 2)")
    plant(stack, REFUSE, "DELETE ON installations FOR EACH ROW WHEN (OLD.team = 'T2')")
    stack.slack.tick()
    assert stack.sql("SELECT team FROM installations") == [("T2",)]
    assert "cannot sweep workspace T2: trying again in 1 min" in stack.server.log()


def test_a_sweep_that_never_ends_starves_no_channel(app, slack):
    channels = play_in_channels(slack, 1)
    slack.midnight()
    app.sql("INSERT INTO reminders (team, player, channel, minute, set_at, due_at)"
            " SELECT 'T1', 'U' || n, %s, 0, 0, 0 FROM generate_series(1, 200) n", channels[0])
    plant(app, "NEW.due_at := 0; PERFORM pg_sleep(0.001)", "UPDATE ON reminders FOR EACH ROW")
    slack.fault("users.info", "429", retry_after=600, count=-1)
    slack.set_clock("2026-12-22 08:00")
    slack.tick()
    wait_until(lambda: posted_in(slack) == channels, "the standings")


def test_round_trips_do_not_grow_with_a_batchs_channels(stack):
    slack = stack.slack
    with Distance(stack.database) as far:
        stack.start_server(DATABASE_URL=far.url)
        channels = play_in_channels(slack, 16)
        far.transactions.clear()
        slack.morning()
        assert posted_in(slack) == sorted(channels)
        midnight, morning = far.round_trips("INSERT INTO rounds")
        assert max(midnight, morning) <= 8


def test_channels_at_different_stages_are_stored_by_the_same_statements(app, slack):
    channels = [(slack.add_channel(f"golf{score}-{sum(rounds)}"), score, rounds)
                for score in (1, 2, 3, 4) for rounds in ([2], [3, 3], [3], [3, 1])]
    for days_left in range(6, 0, -1):
        slack.set_clock(f"2026-12-{32 - days_left} 09:00")
        for channel, score, rounds in channels:
            if days_left <= sum(rounds):
                slack.share("alice", score, channel=channel)
                slack.share("bob", 5, channel=channel)
    slack.set_clock("2027-01-01 08:00")
    # A nightly check that ends would settle its channel alone.
    slack.fault("conversations.history", "429", retry_after=600, count=-1)
    slack.tick()
    app.sql("UPDATE channels SET checked_until = %s", slack.now() * 10**6)  # or results would wait
    app.sql("CREATE SEQUENCE executions")
    plant(app, "PERFORM nextval($$executions$$)", "INSERT ON cards FOR EACH STATEMENT")
    slack.advance(minutes=16)
    slack.tick()
    wait_until(lambda: not app.sql("SELECT FROM channels WHERE waiting_since IS NOT NULL"))

    assert app.sql("SELECT last_value FROM executions")[0][0] <= 4  # for 24 rounds
    stored = {each["channel"]: each for each in app.export()["channels"]}
    for channel, score, rounds in channels:
        assert [{card["user"]: card["scores"] for card in each["cards"]}
                for each in stored[channel]["rounds"]] == [
            {"UALICE": [score] * holes, "UBOB": [5] * holes} for holes in rounds]
        assert [(cup["winners"], cup["standings"][0]["points"])
                for cup in stored[channel]["cups"]] == [
            [], [([], 10)], [(["UALICE"], 20)]][rounds.count(3)]  # one round crowns nobody
