"""Each measure yields rows of the report."""

import os
import statistics
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from harness.distance import Distance
from harness.postgres import Cluster
from harness.process import wait_until

from . import events, pictures
from .rig import (WAIT_SECONDS, Baseline, BaselineOnEachCore, BaselineWithCappedHeap, Ours,
                  OursForMany, Rig, Run, cpu_by_thread_name, cpu_of_postgres)

CHANNELS = range(2000)
PLAYERS = range(5)
REPEATS = 5
CHAT_EVENTS = 150_000
BASELINE_CHAT_EVENTS = 20_000
OFFERED_SECONDS = 8
MANY_CONNECTIONS = 128  # each waits for its share's commit, so 32 leave the server idle at times
OTHER_BASELINES = ("… beside Bolt with a process for each core", "… beside Bolt with a capped heap")

MORNING_CHANNELS = range(10_000)
MORNING_PLAYERS = 10
MORNING_SECONDS = 30
MORNING_SHARES_A_SECOND = 100
MORNING_SHARES = (1 + MORNING_SECONDS) * MORNING_SHARES_A_SECOND  # from a second before the tick
DAYS_TO_MONTH_END = 27  # from the first day of a rig

DISTANCE_MS = 30
DISTANT_PLAYERS = range(1000)

HISTORY_DAYS = (100, 1000)  # of 10,000 players: 1 and 10 million submissions
IDLE_CHANNELS = 100_000
IDLE_CHANNELS_PLAYED = 1000  # the rest are copies


@dataclass(frozen=True)
class Row:
    measure: str
    ours: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""
    met: bool = True


def times_more(measure: str, ours: float, baseline: float, factor: int = 0) -> Row:
    return Row(measure, f"{ours:,.0f}", f"{baseline:,.0f}", f"{ours / baseline:.1f}",
               str(factor or ""), ours >= factor * baseline)


def times_less(measure: str, ours: float, baseline: float, factor: int = 0,
               unit: str = "MB") -> Row:
    return Row(measure, f"{ours:.1f} {unit}", f"{baseline:.1f} {unit}", f"1/{baseline / ours:.1f}",
               f"1/{factor}" if factor else "", ours * factor <= baseline)


def beside_each(compare: Callable[..., Row], measure: str, values: Sequence[float],
                factor: int) -> Iterator[Row]:
    """`values` are ours, plain Bolt's, which alone has a target, and the other baselines'."""
    ours, baseline, *others = values
    yield compare(measure, ours, baseline, factor)
    for name, other in zip(OTHER_BASELINES, others):
        yield compare(name, ours, other)


def under(measure: str, value: float, limit: float, unit: str) -> Row:
    return Row(measure, f"{value:.1f} {unit}", target=f"under {limit:g} {unit}", met=value < limit)


def play_a_day(rig: Rig) -> float:
    return rig.play(events.shares(rig.next_day(), CHANNELS, PLAYERS))


def play_at_full_stretch(rig: Rig) -> float:
    return rig.play(events.shares(rig.next_day(), CHANNELS, PLAYERS), MANY_CONNECTIONS)


def play_in_new_channels(rig: Rig) -> float:
    """A channel's number makes its workspace and its players, so those are new too."""
    day = rig.next_day()
    return rig.play(events.shares(day, [rig.days * len(CHANNELS) + each for each in CHANNELS],
                                  PLAYERS))


def medians(rigs: Sequence[Rig], measure: Callable[[Rig], float]) -> list[float]:
    """Takes turns, so that a slow spell of the machine falls on all alike."""
    values: dict[Rig, list[float]] = {rig: [] for rig in rigs}
    for turn in range(REPEATS):
        for rig in rigs:
            if turn % rig.turn_step == 0:
                values[rig].append(measure(rig))
    return [statistics.median(values[rig]) for rig in rigs]


class Profile:
    """The CPU time that a rig has spent on the days played through this."""

    def __init__(self, rig: Rig, play: Callable[[Rig], float]) -> None:
        self.rig = rig
        self.play = play
        self.shares = 0
        self.postgres = 0
        self.threads: Counter[str] = Counter()

    def play_a_day(self) -> float:
        rig = self.rig
        postgres, threads = cpu_of_postgres(rig.cluster), cpu_by_thread_name(rig.server.pid)
        rate = self.play(rig)
        self.postgres += cpu_of_postgres(rig.cluster) - postgres
        self.threads += cpu_by_thread_name(rig.server.pid) - threads
        self.shares += len(CHANNELS) * len(PLAYERS)
        return rate

    def a_share(self, nanoseconds: int) -> str:
        return f"{nanoseconds / self.shares / 1e3:,.0f} µs"


def cpu_rows(players: str, ours: Profile, baseline: Profile) -> Iterator[Row]:
    yield Row(f"CPU a share, {players} players: Postgres", ours.a_share(ours.postgres),
              baseline.a_share(baseline.postgres))
    yield Row("The same: the server", ours.a_share(ours.threads.total()),
              baseline.a_share(baseline.threads.total()))
    for name, spent in ours.threads.most_common():
        if spent >= 1e3 * ours.shares:
            yield Row(f"… in its `{name}` threads", ours.a_share(spent))


def chat_rate(rig: Rig) -> float:
    rig.write(events.chat(rig.day, CHANNELS))
    return rig.send(BASELINE_CHAT_EVENTS if isinstance(rig, Baseline) else CHAT_EVENTS).rate


def flush_disk(rig: Rig) -> None:
    """Or the kernel's writing back of earlier files stalls the commits that are being timed."""
    rig.cluster.sql("CHECKPOINT")
    os.sync()


def answer_time(rig: Rig, rate: float, slack_ms: int = 0) -> float:
    available = rig.write(events.shares(rig.next_day(), CHANNELS, PLAYERS))
    flush_disk(rig)
    rig.delay_slack(slack_ms)
    run = rig.send(min(available, int(rate * OFFERED_SECONDS)), rate)
    rig.delay_slack(0)
    rig.wait_for_replies(run.count)
    rig.rest()
    return run.p99_ms


def load(cluster: Cluster, directory: Path) -> Iterator[Row]:
    with (Ours(cluster, directory) as ours, Baseline(cluster, directory) as baseline,
          BaselineOnEachCore(cluster, directory) as each_core,
          BaselineWithCappedHeap(cluster, directory) as capped):
        rigs = [ours, baseline, each_core, capped]
        for rig in rigs:
            play_a_day(rig)  # makes the players known, and warms node's compiler
        known = {rig: Profile(rig, play_a_day) for rig in rigs}
        new = {rig: Profile(rig, play_in_new_channels) for rig in rigs}
        rates = medians(rigs, lambda rig: known[rig].play_a_day())
        yield from beside_each(times_more, "Shares a second, known players", rates, 0)
        yield times_more(f"The same on {MANY_CONNECTIONS} connections",
                         *medians(rigs[:2], play_at_full_stretch))
        yield from beside_each(times_more, "Shares a second, every channel and player new",
                               medians(rigs[:3], lambda rig: new[rig].play_a_day()), 0)
        yield from beside_each(times_more, "Chat events a second", medians(rigs[:3], chat_rate), 4)
        offered = rates[1] / 2
        times = medians([ours, baseline], lambda rig: answer_time(rig, offered))
        yield times_less(f"99th-percentile answer at {offered:,.0f} a second", times[0], times[1],
                         3, "ms")
        [slow] = medians([ours], lambda rig: answer_time(rig, offered, slack_ms=2000))
        yield under("The same while Slack takes 2 s a call", slow, round(2 * times[0], 1), "ms")
        chat_rate(capped)  # its peak is to cover both kinds of event
        yield from beside_each(times_less, "Peak resident memory",
                               [rig.peak_megabytes() for rig in rigs], 6)
        yield from cpu_rows("known", known[ours], known[baseline])
        yield from cpu_rows("new", new[ours], new[baseline])


def scorecard(cluster: Cluster, directory: Path) -> Iterator[Row]:
    for name, picture in pictures.PICTURES.items():
        yield Row(f"The scorecard program's peak: {name}",
                  f"{pictures.peak_megabytes(picture):.1f} MB")


def tls(cluster: Cluster, directory: Path) -> Iterator[Row]:
    peaks = []
    for contender in (Ours, Baseline):
        with contender(cluster, directory, tls=True) as rig:
            play_a_day(rig)
            play_a_day(rig)
            chat_rate(rig)
            peaks.append(rig.peak_megabytes())
    yield times_less("Peak resident memory, Slack behind TLS", peaks[0], peaks[1], 6)


def rate_in_one_channel(rig: Rig, far: Distance) -> float:
    """To the last 200. The replies are not timed: Slack takes a channel's at about one a second."""
    count = rig.write(events.shares(rig.next_day(), [0], DISTANT_PLAYERS))
    far.milliseconds = DISTANCE_MS
    run = rig.send(count, connections=MANY_CONNECTIONS)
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
    yield Row(f"Shares a second in one channel, Postgres {DISTANCE_MS} ms away", f"{rate:,.0f}",
              target="200", met=rate >= 200)


def tick_until_done(rig: Ours) -> None:
    while rig.tick()["remaining"] > 0:
        pass


def morning_posts(rig: Ours) -> tuple[int, int, float]:
    counts = rig.counts()
    kinds = [counts["standings_posted"], counts["round_finished"]]
    return (sum(kind["posts"] for kind in kinds), sum(kind["repeats"] for kind in kinds),
            max(kind["last"] for kind in kinds))


def fill_a_day(rig: Ours, channels: Sequence[int]) -> None:
    """One player shares in each channel, and the others are copies with scores of their own."""
    rig.play(events.shares(rig.day, channels, [0]))
    others, player = MORNING_PLAYERS - 1, "left(player, -1) || n"
    rig.copy_rows("people", others, player=player, name="left(name, -1) || n",
                  where="NOT EXISTS (SELECT FROM people WHERE team = original.team"
                        " AND player = left(original.player, -1) || 1)")
    chance = "abs(hashtext(concat(player, n, puzzle)) / 2)"
    rig.copy_rows("shares", others, f"puzzle = {rig.day.puzzle}", player=player, ts="ts + n",
                  sent_at="sent_at + n",
                  score=f"(ARRAY{list(events.SCORES)})[1 + {chance} % {len(events.SCORES)}]")
    rig.database.sql("VACUUM ANALYZE shares, score_totals, people")  # as a night would


def morning(cluster: Cluster, directory: Path) -> Iterator[Row]:
    """A third of the channels are at each hole, so a third get a result and its picture."""
    with OursForMany(cluster, directory) as rig, ThreadPoolExecutor(1) as pool:
        for team in set(map(events.team_of, MORNING_CHANNELS)):
            rig.install(team)
        for thirds in (1, 2, 3):
            rig.next_day()
            fill_a_day(rig, [channel for channel in MORNING_CHANNELS if channel % 3 < thirds])
        rig.next_day(hour=0)
        tick_until_done(rig)
        rig.rest()
        assert morning_posts(rig)[0] == 0
        rig.write(events.shares(rig.set_hour(8), MORNING_CHANNELS, [0]))
        flush_disk(rig)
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
        yield under("08:00 in 10,000 channels: all posted", last - began, MORNING_SECONDS, "s")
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
            rig.next_day()
            if hole == 3:
                tick_until_done(rig)
                drop_pictures(rig)
            fill_a_day(rig, MORNING_CHANNELS)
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
                    cups["last"] - began, MORNING_SECONDS * 2 * count / 10_000, "s")


def add_history(rig: Ours, days: int) -> None:
    """Gives each of today's players a submission on each of the days before."""
    def add_to(teams: list[str]) -> None:
        for team in teams:
            rig.database.sql("""
                SET session_replication_role = replica;  -- the copies cannot break a foreign key
                SET synchronous_commit = off; SET work_mem = '64MB';
                INSERT INTO shares (team, channel, player, ts, sent_at, puzzle, outcome, score,
                                    hard, answered)
                SELECT team, channel, player, ts - ago * 86400000000, ts - ago * 86400000000,
                       puzzle - ago, outcome, score, hard, answered
                FROM shares, generate_series(1, %s) AS ago WHERE team = %s
                ORDER BY channel, ago DESC""", days, team)

    teams = sorted(set(map(events.team_of, CHANNELS)))
    with ThreadPoolExecutor() as pool:
        list(pool.map(add_to, (teams[:len(teams) // 2], teams[len(teams) // 2:])))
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
                  f"{before:.0f} to {after:.0f} µs ({after / before - 1:+.0%})",
                  target="within 20%", met=after <= 1.2 * before)


def idle(cluster: Cluster, directory: Path) -> Iterator[Row]:
    with Ours(cluster, directory) as rig:
        rig.play(events.shares(rig.day, range(IDLE_CHANNELS_PLAYED), [0]))
        tick_until_done(rig)
        for table in ("channels", "formats", "people", "shares"):
            rig.copy_rows(table, IDLE_CHANNELS // IDLE_CHANNELS_PLAYED - 1, team="team || 'X' || n")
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
        yield Row("Start to the first answered share", f"{times[0]:.0f} ms", f"{times[1]:.0f} ms",
                  target="under 100 ms", met=times[0] < 100)


MEASURES = {measure.__name__: measure for measure in (
    load, tls, scorecard, distant, morning, month_end, growth, idle, start)}
