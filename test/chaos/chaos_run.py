"""Plays golf on two replicas while things fail, and compares the outcome with a naive model.

The seed fixes who shares what, what becomes of each event, and the order in which deliveries, ticks
and crashes begin. How they then interleave is up to the machine.
"""

import argparse
import random
import shutil
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from chaos_model import Evidence, Share, judge
from harness import Cluster, Stack, wait_until

FIRST_DATE = date(2026, 12, 21)
FIRST_PUZZLE = 2011
REPLICAS = 2
SENDERS = 8
RETRY_SECONDS = (0, 0.2, 0.6, 1.2)  # Slack's four tries, hurried
PATIENCE_SECONDS = 300
FINDINGS_SHOWN = 10
NAMES = ("alice bob carol dave erin frank grace heidi ivan judy karl lena mona nick olga "
         "pete").split()
EVENT_FATES = {"once": 70, "repeated": 15, "after midnight": 7, "never": 8}
SLACK_FAULTS = {"delay": {"seconds": 0.3}, "accept_delay": {"seconds": 1.5},
                "429": {"retry_after": 1}, "500": {}, "drop": {}, "accept_500": {},
                "accept_drop": {}}


@dataclass
class Size:
    channels: int
    players: int
    days: int
    least_shares: int
    idle_days: float  # the chance that a channel skips a day
    crashes: float  # the chance of a kill -9 in each half of a day; of a restart, half that
    faults: float  # the chance of each kind of fault in each call to Slack


FULL = Size(channels=50, players=16, days=10, least_shares=5000, idle_days=0.15, crashes=1,
            faults=0.008)
SHORT = Size(channels=5, players=5, days=3, least_shares=50, idle_days=0, crashes=0, faults=0)


class Run:
    def __init__(self, stack, cluster, size, seed, socket=False):
        self.stack = stack
        self.slack = stack.slack
        self.cluster = cluster
        self.size = size
        self.socket = socket
        self.random = random.Random(seed)
        self.channels = []
        self.shares = []
        self.overnight = []
        self.mishaps = Counter()
        self.crash_lock = threading.Lock()

    # What happens side by side.

    def deliver(self, share, replica):
        share.attempted = True
        for attempt, pause in enumerate(RETRY_SECONDS):
            time.sleep(pause)
            answer = self.slack.deliver({"event": share.event},
                                        replica=(replica + attempt) % REPLICAS)
            if answer["status"] == 200:
                share.acknowledged = True
                return

    def tick(self, replica):
        """Nothing waits for a tick: it may take 4 s, or find its replica dead."""
        self.scheduler.submit(self.slack.control, "tick", replica=replica)

    def kill(self, replica):
        with self.crash_lock:
            self.stack.servers[replica].kill()
            self.stack.servers[replica].start()

    def restart_postgres(self, mode):
        with self.crash_lock:
            self.cluster.restart(mode)

    # The plan. Only the main thread draws from the seed.

    def replica(self):
        return self.random.randrange(REPLICAS)

    def write_messages(self, channel, day):
        """Everyone's (channel, user, puzzle) of a day: some play twice, or the wrong puzzle."""
        chances = ((day, 0.75), (day, 0.12), (day - 1, 0.04))
        return [(channel, name, puzzle) for name in NAMES[:self.size.players]
                for puzzle, chance in chances if self.random.random() < chance]

    def send(self, channel, name, puzzle, day):
        """Puts a share in Slack, and returns the deliveries of its event that are due now."""
        fields = {"channel": channel, "delivery": "held"}
        if self.random.random() < 0.03:
            fields["thread_ts"] = self.slack.say(name, "Tough one today", **fields)["ts"]
        score = self.random.randint(1, 7)
        sent = self.slack.share(name, score, puzzle, **fields)
        share = Share(channel, f"U{name.upper()}", day, puzzle, score, sent["ts"], sent["event"])
        self.shares.append(share)
        [fate] = self.random.choices(list(EVENT_FATES), list(EVENT_FATES.values()))
        self.mishaps[f"events delivered {fate}"] += 1
        times = {"never": 0, "repeated": 3}.get(fate, 1)
        deliveries = [partial(self.deliver, share, self.replica()) for _ in range(times)]
        if fate == "after midnight":
            self.overnight += deliveries
            return []
        return deliveries

    def plan_crashes(self, certain):
        crashes = []
        if certain or self.random.random() < self.size.crashes:
            self.mishaps["servers killed"] += 1
            crashes.append(partial(self.kill, self.replica()))
        if certain or self.random.random() < self.size.crashes / 2:
            self.mishaps["Postgres restarts"] += 1
            mode = self.random.choice(("fast", "immediate"))
            crashes.append(partial(self.restart_postgres, mode))
        if self.socket:
            self.mishaps["sockets disconnected"] += 1
            reason = self.random.choice(("warning", "refresh_requested", "too_many_websockets"))
            crashes.append(partial(self.slack.control, "disconnect", reason=reason,
                                   replica=self.replica()))
        return crashes

    def play_from(self, day, clock, messages, actions):
        self.slack.set_clock(f"{FIRST_DATE + timedelta(day - FIRST_PUZZLE)} {clock}")
        for message in messages:
            actions += self.send(*message, day)
        actions += [partial(self.tick, replica) for replica in range(REPLICAS)]
        self.random.shuffle(actions)
        with ThreadPoolExecutor(SENDERS) as senders:
            list(senders.map(lambda action: action(), actions))

    def await_morning(self):
        """The clock jumps 16 hours next, which would skip the day's ticks and expire its posts."""
        def done():
            now = self.slack.now() * 1_000_000
            due = self.stack.sql("SELECT checking FROM channels WHERE due_at <= %s OR checking",
                                 now + 1_000_000)
            if due and self.last_tick.done():
                self.last_tick = self.scheduler.submit(self.slack.control, "tick")
            return not due and not self.stack.sql(
                "SELECT FROM lanes WHERE lane IN ('posts', 'doubts')")

        self.last_tick = self.scheduler.submit(self.slack.control, "tick")
        wait_until(done, "the morning's posts to go out", PATIENCE_SECONDS)

    def play_day(self, day, anyone_plays):
        messages = [message for channel in self.channels
                    if anyone_plays and self.random.random() >= self.size.idle_days
                    for message in self.write_messages(channel, day)]
        self.random.shuffle(messages)
        early = len(messages) // 4
        late_events, self.overnight = self.overnight, []
        self.play_from(day, "00:01", messages[:early], late_events + self.plan_crashes(False))
        self.play_from(day, "08:00", messages[early:], self.plan_crashes(day == FIRST_PUZZLE + 1))
        self.await_morning()

    def set_up(self):
        self.slack.set_clock(f"{FIRST_DATE} 00:00")
        start = self.stack.start_socket_servers if self.socket else self.stack.start_servers
        start(REPLICAS, WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1)
        for name in NAMES:
            self.slack.add_user(name)
        for number in range(self.size.channels):
            self.channels.append(self.slack.add_channel(f"golf{number}", is_member=False))
            invitation = self.slack.invite(channel=self.channels[-1], delivery="held")
            wait_until(lambda: self.slack.deliver(invitation)["status"] == 200, "an invitation")
        for kind, fields in SLACK_FAULTS.items():
            # Once for certain, however short the run, and then by chance.
            self.slack.fault("chat.postMessage", kind, skip=self.random.randrange(3), **fields)
            self.slack.control("fault", kind=kind, probability=self.size.faults,
                               seed=self.random.getrandbits(31), **fields)

    def play(self):
        self.set_up()
        last_morning = FIRST_PUZZLE + self.size.days
        with ThreadPoolExecutor(4 * REPLICAS) as self.scheduler:
            for day in range(FIRST_PUZZLE, last_morning + 1):
                self.play_day(day, anyone_plays=day < last_morning)
        self.slack.settle(PATIENCE_SECONDS)
        assert len(self.shares) >= self.size.least_shares
        self.mishaps.update(f"Slack faults: {call['fault']}"
                            for call in self.slack.calls() if call["fault"])
        return Evidence(self.channels, self.shares, last_morning, self.stack.export(),
                        self.slack.posts(), self.slack.ephemerals(),
                        self.slack.activity(kind="upload"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--socket", action="store_true", help="use Socket Mode")
    arguments = parser.parse_args()
    seed = arguments.seed
    logs = Path(tempfile.mkdtemp(prefix="wordle-golf-chaos-"))
    print(f"seed {seed}; if it fails, the logs stay in {logs}", flush=True)
    with Cluster() as cluster, Stack(cluster.create_database(), logs) as stack:
        run = Run(stack, cluster, FULL, seed, arguments.socket)
        evidence = run.play()
    print(f"{len(evidence.shares)} shares in {FULL.channels} channels over {FULL.days} days on "
          f"{REPLICAS} replicas, {len(evidence.posts)} posts")
    for mishap, count in sorted(run.mishaps.items()):
        print(f"  {count:5} {mishap}")
    findings = judge(evidence)
    for (name, count), found in zip(findings.counts().items(), vars(findings).values()):
        print(f"{name}: {count}", *found[:FINDINGS_SHOWN], sep="\n  ")
    if any(findings.counts().values()):
        return 1
    shutil.rmtree(logs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
