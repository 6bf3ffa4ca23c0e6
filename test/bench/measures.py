"""Each measure yields rows of the report."""

import os
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness.distance import Distance
from harness.postgres import Cluster
from harness.process import wait_until

from . import events
from .rig import WAIT_SECONDS, Baseline, Ours, OursForMany, Rig, Run

CHANNELS = range(2000)
PLAYERS = range(5)
REPEATS = 5
CHAT_EVENTS = {Ours: 150_000, Baseline: 20_000}
OFFERED_SECONDS = 8

MORNING_CHANNELS = range(10_000)
MORNING_PLAYERS = range(10)
MORNING_SHARES_A_SECOND = 100
MORNING_SHARES = 2000
DAYS_TO_MONTH_END = 27  # from the first day of a rig

DISTANCE_MS = 30
DISTANT_PLAYERS = range(1000)
DISTANT_CONNECTIONS = 128  # 32 that each wait a few round trips could offer little more than 200

HISTORY_DAYS = (100, 1000)  # of 10,000 players: 1 and 10 million submissions
IDLE_CHANNELS = 100_000


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    baseline: str = ""
    target: str = ""
    met: bool = True


def times_more(measure: str, ours: float, baseline: float, factor: int) -> Row:
    return Row(measure, f"{ours:,.0f} ({ours / baseline:.1f}x)", f"{baseline:,.0f}", f"{factor}x",
               ours >= factor * baseline)


def times_less(measure: str, ours: float, baseline: float, unit: str, factor: int) -> Row:
    return Row(measure, f"{ours:.1f} {unit} (1/{baseline / ours:.1f})", f"{baseline:.1f} {unit}",
               f"1/{factor}", ours * factor <= baseline)


def under(measure: str, value: float, limit: float, unit: str) -> Row:
    return Row(measure, f"{value:.1f} {unit}", "", f"under {limit:g} {unit}", value < limit)


def play_a_day(rig: Rig) -> float:
    return rig.play(events.shares(rig.next_day(), CHANNELS, PLAYERS))


def medians(rigs: list[Rig], measure) -> list[float]:
    """Takes turns, so that a slow spell of the machine falls on all alike."""
    turns = [[measure(rig) for rig in rigs] for _ in range(REPEATS)]
    return [statistics.median(values) for values in zip(*turns)]


def chat_rate(rig: Rig) -> float:
    rig.write(events.chat(rig.day, CHANNELS))
    return rig.send(CHAT_EVENTS[type(rig)]).rate


def answer_time(rig: Rig, rate: float, slack_ms: int = 0) -> float:
    available = rig.write(events.shares(rig.next_day(), CHANNELS, PLAYERS))
    # Or the kernel's writing back of an earlier run's files stalls this one's commits.
    rig.cluster.sql("CHECKPOINT")
    os.sync()
    rig.delay_slack(slack_ms)
    run = rig.send(min(available, int(rate * OFFERED_SECONDS)), rate)
    rig.delay_slack(0)
    rig.wait_for_replies(run.count)
    rig.rest()
    return run.p99_ms


def load(cluster: Cluster, directory: Path) -> Iterator[Row]:
    with Ours(cluster, directory) as ours, Baseline(cluster, directory) as baseline:
        both = [ours, baseline]
        first = [play_a_day(rig) for rig in both]
        yield Row("Shares a second, every channel and player new", f"{first[0]:,.0f}",
                  f"{first[1]:,.0f}")
        rates = medians(both, play_a_day)
        yield times_more("Shares a second", *rates, 4)
        yield times_more("Chat events a second", *medians(both, chat_rate), 7)
        offered = rates[1] / 2
        times = medians(both, lambda rig: answer_time(rig, offered))
        yield times_less(f"99th-percentile answer at {offered:,.0f} a second", *times, "ms", 3)
        [slow] = medians([ours], lambda rig: answer_time(rig, offered, slack_ms=2000))
        yield under("The same while Slack takes 2 s a call", slow, round(2 * times[0], 1), "ms")
        yield times_less("Peak resident memory", *(rig.peak_megabytes() for rig in both), "MB", 7)


def tls(cluster: Cluster, directory: Path) -> Iterator[Row]:
    peaks = []
    for contender in (Ours, Baseline):
        with contender(cluster, directory, tls=True) as rig:
            play_a_day(rig)
            play_a_day(rig)
            chat_rate(rig)
            peaks.append(rig.peak_megabytes())
    yield times_less("Peak resident memory, Slack behind TLS", *peaks, "MB", 7)


def rate_in_one_channel(rig: Rig, far: Distance) -> float:
    """To the last 200. The replies are not timed: Slack takes a channel's at about one a second."""
    count = rig.write(events.shares(rig.next_day(), [0], DISTANT_PLAYERS))
    far.milliseconds = DISTANCE_MS
    run = rig.send(count, connections=DISTANT_CONNECTIONS)
    far.milliseconds = 0
    rig.wait_for_replies(count)
    rig.rest()
    return run.rate


def distant(cluster: Cluster, directory: Path) -> Iterator[Row]:
    rig = Ours(cluster, directory)
    with Distance(rig.database) as far:
        rig.settings["DATABASE_URL"] = far.url
        with rig:
            [rate] = medians([rig], lambda _: rate_in_one_channel(rig, far))
    yield Row(f"Shares a second in one channel, Postgres {DISTANCE_MS} ms away", f"{rate:,.0f}", "",
              "200", rate >= 200)


def tick_until_done(rig: Ours) -> None:
    while rig.tick()["remaining"] > 0:
        pass


def morning_posts(rig: Ours) -> tuple[int, int, float]:
    counts = rig.counts()
    kinds = [counts["standings_posted"], counts["round_finished"]]
    return (sum(kind["posts"] for kind in kinds), sum(kind["repeats"] for kind in kinds),
            max(kind["last"] for kind in kinds))


def morning(cluster: Cluster, directory: Path) -> Iterator[Row]:
    """A third of the channels are at each hole, so a third get a result and its picture."""
    with OursForMany(cluster, directory) as rig, ThreadPoolExecutor(1) as pool:
        for team in set(map(events.team_of, MORNING_CHANNELS)):
            rig.install(team)
        for thirds in (1, 2, 3):
            playing = [channel for channel in MORNING_CHANNELS if channel % 3 < thirds]
            rig.play(events.shares(rig.next_day(), playing, MORNING_PLAYERS))
        rig.next_day(hour=0)
        tick_until_done(rig)
        rig.rest()
        assert morning_posts(rig)[0] == 0
        rig.write(events.shares(rig.set_hour(8), MORNING_CHANNELS, [0]))
        rig.delay_slack(100)
        sharing = pool.submit(rig.send, MORNING_SHARES, MORNING_SHARES_A_SECOND)
        time.sleep(1)
        began = time.monotonic()
        rig.tick()
        wait_until(lambda: morning_posts(rig)[0] >= len(MORNING_CHANNELS), "the morning's posts",
                   WAIT_SECONDS)
        run: Run = sharing.result()
        rig.wait_for_replies(run.count)
        posts, repeats, last = morning_posts(rig)
        assert (posts, repeats) == (len(MORNING_CHANNELS), 0)
        yield under("08:00 in 10,000 channels: all posted", last - began, 30, "s")
        yield under("The slowest answer to a share meanwhile", run.worst_ms, 100, "ms")


def drop_pictures(rig: Ours) -> None:
    """Drawing the first round's would take far longer than the measure."""
    wait_until(lambda: not rig.database.sql("SELECT FROM outbox WHERE kind <> 'picture' LIMIT 1"),
               "the results", WAIT_SECONDS)
    rig.database.sql("DELETE FROM lanes WHERE lane = 'picture';"
                     " DELETE FROM outbox WHERE kind = 'picture'")


def month_end(cluster: Cluster, directory: Path) -> Iterator[Row]:
    """Every channel's second round ends with the month, so each gets a result and a Cup."""
    with OursForMany(cluster, directory) as rig:
        for team in set(map(events.team_of, MORNING_CHANNELS)):
            rig.install(team)
        rig.days = DAYS_TO_MONTH_END - 6
        for hole in range(6):
            day = rig.next_day()
            if hole == 3:
                tick_until_done(rig)
                drop_pictures(rig)
            rig.play(events.shares(day, MORNING_CHANNELS, MORNING_PLAYERS))
        rig.next_day(hour=0)
        tick_until_done(rig)
        rig.rest()
        rig.set_hour(8)
        rig.delay_slack(100)
        began = time.monotonic()
        rig.tick()
        count = len(MORNING_CHANNELS)
        wait_until(lambda: rig.counts()["cup_finished"]["posts"] >= count, "the Cups", WAIT_SECONDS)
        cups = rig.counts()["cup_finished"]
        assert (cups["posts"], cups["repeats"]) == (count, 0)
        assert morning_posts(rig)[:2] == (2 * count, 0)
        yield under(f"A month's end in {count:,} channels: {2 * count:,} posts",
                    cups["last"] - began, 30 * 2 * count / 10_000, "s")


def add_history(rig: Ours, days: int) -> None:
    """Gives each of today's players a submission on each of the days before."""
    rig.database.sql("""
        SET session_replication_role = replica;  -- the copies cannot break a foreign key
        INSERT INTO shares (team, channel, player, ts, sent_at, puzzle, outcome, score, hard,
                            answered)
        SELECT team, channel, player, ts - ago * 86400000000, ts - ago * 86400000000,
               puzzle - ago, outcome, score, hard, answered
        FROM shares, generate_series(1, %s) AS ago ORDER BY team, channel, ago DESC""", days)
    rig.database.sql("VACUUM ANALYZE")
    rig.seeded = days * len(CHANNELS) * len(PLAYERS)


def growth(cluster: Cluster, directory: Path) -> Iterator[Row]:
    with Ours(cluster, directory) as small, Ours(cluster, directory) as large:
        for rig, days in zip((small, large), HISTORY_DAYS):
            play_a_day(rig)
            add_history(rig, days)
        cluster.sql("CHECKPOINT")
        for rig in (small, large):
            play_a_day(rig)
        before, after = (1e6 / rate for rate in medians([small, large], play_a_day))
        yield Row("Time a share, from 1 to 10 million submissions",
                  f"{before:.0f} to {after:.0f} µs ({after / before - 1:+.0%})", "", "within 20%",
                  after <= 1.2 * before)


def idle(cluster: Cluster, directory: Path) -> Iterator[Row]:
    with Ours(cluster, directory) as rig:
        rig.play(events.shares(rig.day, range(IDLE_CHANNELS), [0]))
        tick_until_done(rig)
        rig.database.sql("VACUUM ANALYZE")
        times = []
        for _ in range(21):
            began = time.monotonic()
            assert rig.tick()["channels"] == 0
            times.append((time.monotonic() - began) * 1e3)
        yield under("A tick with nothing due among 100,000 channels", statistics.median(times), 20,
                    "ms")


def start_time(rig: Rig) -> float:
    count = rig.write(events.shares(rig.next_day(), [0], [0]))
    rig.server.stop()
    began = time.monotonic()
    rig.spawn()
    rig.server.wait_until_listening()
    answered = rig.send(count, connections=1).ended
    rig.wait_for_replies(count)
    return (answered - began) * 1e3


def start(cluster: Cluster, directory: Path) -> Iterator[Row]:
    with Ours(cluster, directory) as ours, Baseline(cluster, directory) as baseline:
        times = medians([ours, baseline], start_time)
        yield Row("Start to the first answered share", *(f"{each:.0f} ms" for each in times),
                  "under 100 ms", times[0] < 100)


MEASURES = {measure.__name__: measure
            for measure in (load, tls, distant, morning, month_end, growth, idle, start)}
