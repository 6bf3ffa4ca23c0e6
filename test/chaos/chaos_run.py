"""Plays golf on two replicas while things fail, and compares the outcome with a naive model.

The seed fixes who does what, what becomes of each event, and the order in which deliveries, ticks
and crashes begin. How they then interleave is up to the machine.
"""

import argparse
import pickle
import random
import shutil
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from chaos_judge import REACTING, Evidence, judge
from chaos_model import FIRST_DAY, Channel, time_of
from chaos_people import REPLICAS, People, keep_trying
from harness import Cluster, Distance, Stack, user_id

NIGHT, MORNING = "00:10", "08:00"
SENDERS = 24
POSTGRES_MILLISECONDS = 30
POLL_SECONDS = 0.6
HURRY_SECONDS = 2  # what game time gains at each poll
FINDINGS_SHOWN = 10
POSTS_WAITING = "SELECT FROM outbox WHERE lane IN ('posts', 'doubts') AND channel = ANY(%s)"
COUNTS = ("scores lost", "scores wrong", "posts missing", "posts doubled")
ALLOWANCES = ("replies merged", "replies expired", "replies erased", "standings expired",
              "notes given up", "pictures given up")
NAMES = ("alice bob carol dave erin frank grace heidi ivan judy karl lena mona nick olga "
         "pete").split()
SLACK_FAULTS = {"delay": {"seconds": 0.3}, "accept_delay": {"seconds": 1.5},
                "429": {"retry_after": 1}, "500": {}, "drop": {}, "accept_500": {},
                "accept_drop": {}}
CALLS_A_MINUTE = {
    "chat.postMessage": 300, "chat.postEphemeral": 100, "chat.update": 50, "reactions.add": 50,
    "users.info": 100, "conversations.history": 50, "conversations.replies": 50,
    "conversations.info": 50, "files.getUploadURLExternal": 100,
    "files.completeUploadExternal": 100}
# Of 100 days of a player, how many go this way. On the others they stay away.
DEEDS = {"share": 57, "share_twice": 5, "share_again_later": 2, "share_old_puzzle": 3,
         "share_in_thread": 2, "edit_chat": 2, "edit_old_puzzle": 1, "edit_score": 2,
         "delete_share": 1, "get_voided": 1, "get_corrected": 1, "read_card": 2}
# Each channel goes through these, one a day, from a place of its own. An outage lasts until that
# time of the next day. Nothing waits on the night of an erasure, which may drop what does.
CALENDAR = [(NIGHT, "outage"), (MORNING, "change_format"), (MORNING, "change_replies"),
            (NIGHT, "correct_yesterday"), (MORNING, "outage"), (MORNING, "play_in_room"),
            (MORNING, "import_history"), (NIGHT, "erase_leaver"), (MORNING, "import_file"),
            *[(None, None), (NIGHT, "amend_result")] * 5, (MORNING, "change_format"), (None, None)]


@dataclass
class Size:
    shares: int  # days are played until there are this many
    channels: int
    players: int
    idle_days: float  # the chance that a channel skips a day
    crashes: float  # the chance of a kill -9 in each half of a day; of a restart, half that
    faults: float  # the chance of each kind of fault in each call to Slack
    overrun: int  # seconds by which an outage outlasts a jump of the clock, for calls in flight


FULL = Size(shares=6000, channels=50, players=16, idle_days=0.15, crashes=1, faults=0.008,
            overrun=5)
SHORT = Size(shares=85, channels=5, players=6, idle_days=0, crashes=0, faults=0, overrun=3)


def side_by_side(actions):
    with ThreadPoolExecutor(SENDERS) as senders:
        list(senders.map(lambda action: action(), actions))


class Run:
    def __init__(self, stack, cluster, size, seed, socket=False):
        self.stack = stack
        self.slack = stack.slack
        self.cluster = cluster
        self.size = size
        self.socket = socket
        self.random = random.Random(seed)
        self.people = People(self.slack, self.random)
        self.tally = self.people.tally
        self.channels = []
        self.unseen_deeds = list(DEEDS)
        self.crash_lock = threading.Lock()

    # Mishaps.

    def tick(self, **fields):
        """Nothing waits for a tick: it may take 4 s, or find its replica dead."""
        self.last_tick = self.scheduler.submit(self.slack.control, "tick", **fields)

    def kill(self, replica):
        with self.crash_lock:
            self.stack.servers[replica].kill()
            self.stack.servers[replica].start()

    def restart_postgres(self, mode):
        with self.crash_lock:
            self.cluster.restart(mode)

    def plan_crashes(self, certain):
        crashes = []
        if certain or self.random.random() < self.size.crashes:
            self.tally["servers killed"] += 1
            crashes.append(partial(self.kill, self.people.replica()))
        if certain or self.random.random() < self.size.crashes / 2:
            self.tally["Postgres restarts"] += 1
            mode = self.random.choice(("fast", "immediate"))
            crashes.append(partial(self.restart_postgres, mode))
        if self.socket:
            self.tally["sockets disconnected"] += 1
            reason = self.random.choice(("warning", "refresh_requested", "too_many_websockets"))
            crashes.append(partial(self.slack.control, "disconnect", reason=reason,
                                   replica=self.people.replica()))
        return crashes

    def begin_outage(self, channel, day, until):
        self.tally["outages"] += 1
        channel.outages[day] = time_of(day + 1, until)
        self.slack.fault("chat.postMessage", "429", channel=channel.id, count=-1, retry_after=2,
                         until=channel.outages[day] + self.size.overrun, first=True)

    def limit_rates(self):
        self.slack.fault("chat.postMessage", "429", count=-1, per_minute=60, burst=3,
                         per_channel=True)
        for method, calls in CALLS_A_MINUTE.items():
            self.slack.fault(method, "429", count=-1, per_minute=calls, retry_after=2)

    def break_calls(self):
        for kind, fields in SLACK_FAULTS.items():
            # Once for certain, however short the run, and then by chance.
            self.slack.fault("chat.postMessage", kind, skip=self.random.randrange(3), **fields)
            self.slack.control("fault", kind=kind, probability=self.size.faults,
                               seed=self.random.getrandbits(31), **fields)

    # The days.

    def set_clock(self, seconds):
        self.slack.set_clock(seconds)
        self.people.clock_offset = int(self.slack.clock_file.read_text())

    def draw_deed(self):
        """Each comes once for certain, however short the run."""
        if self.unseen_deeds:
            return self.unseen_deeds.pop()
        return self.random.choices([*DEEDS, None], [*DEEDS.values(), 100 - sum(DEEDS.values())])[0]

    def plan_day(self, day):
        """(deed, its arguments) for each half of the day."""
        plans = {NIGHT: [], MORNING: []}
        for number, channel in enumerate(self.channels):
            clock, deed = CALENDAR[(2 * number + day - FIRST_DAY) % len(CALENDAR)]
            if deed == "outage":
                self.begin_outage(channel, day, until=clock)
            elif deed:
                plans[clock].append((deed, channel, day))
            if self.random.random() < self.size.idle_days:
                continue
            deeds = [(self.draw_deed(), user_id(name)) for name in NAMES[:self.size.players]]
            # Reactions can wait for days at their rate limit, and an erasure drops the leaver's.
            if deed != "erase_leaver" and day < channel.erased_on and \
                    channel.chosen("replies") not in REACTING:
                deeds.append(("share_surely", channel.leaver))
            for deed, user in deeds:
                if deed:
                    [clock] = self.random.choices(list(plans), (1, 3))
                    plans[clock].append((deed, channel, user, day))
        return plans

    def act(self, day, clock, plan, actions):
        self.jumped_to = time_of(day, clock)
        self.set_clock(self.jumped_to)
        self.random.shuffle(plan)
        for deed, *arguments in plan:
            planned = getattr(self.people, deed)(*arguments)
            self.tally[f"deeds: {deed}"] += bool(planned) or deed in DEEDS
            actions += planned
        actions += [partial(self.tick, replica=replica) for replica in range(REPLICAS)]
        self.random.shuffle(actions)
        side_by_side(actions)

    def hurry_until(self, done, what):
        """Waits for done(finds). Most of it is for rate limits, which go by the game's clock."""
        def finds(query, *parameters):
            cursor.execute(f"{query} LIMIT 1", parameters)
            return cursor.rowcount > 0

        def poll():
            if self.people.now() > self.jumped_to + self.size.overrun:
                self.set_clock(self.slack.now() + HURRY_SECONDS)
            return done(finds)

        with closing(self.stack.database.connect()) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            keep_trying(poll, what, POLL_SECONDS)

    def await_yesterdays_replies(self, day):
        """Of the outages that ended in the night, before the jump to morning expires them."""
        reopened = [channel.id for channel in self.channels
                    if channel.outages.get(day - 1) == time_of(day, NIGHT)]
        self.hurry_until(lambda finds: not finds(POSTS_WAITING, reopened),
                         "yesterday's replies to go out")

    def await_morning(self, day):
        """The clock jumps 16 hours next. Only an outage may keep a post waiting over that."""
        def done(finds):
            due = finds("SELECT FROM channels WHERE due_at <= %s OR checking",
                        int(self.people.now() + 1) * 1_000_000)
            if due and self.last_tick.done():
                self.tick()
            return not due and not finds(POSTS_WAITING, heard)

        heard = [channel.id for channel in self.channels if day not in channel.outages]
        self.hurry_until(done, "the morning's posts to go out")
        now = self.people.now()
        for share in (share for channel in self.channels for share in channel.shares):
            if share.day < day:  # the nightly check has read it
                share.known = min(share.known, now)

    def play_day(self, day, anyone_plays):
        plans = self.plan_day(day) if anyone_plays else {NIGHT: [], MORNING: []}
        if day == FIRST_DAY:
            self.break_calls()
        late_events, self.people.overnight = self.people.overnight, []
        self.act(day, NIGHT, plans[NIGHT], late_events + self.plan_crashes(False))
        self.await_yesterdays_replies(day)
        self.act(day, MORNING, plans[MORNING], self.plan_crashes(day == FIRST_DAY + 1))
        self.await_morning(day)

    def set_up(self, database_url):
        self.slack.settles_before_jumps = False
        self.set_clock(time_of(FIRST_DAY, "00:00"))
        start = self.stack.start_socket_servers if self.socket else self.stack.start_servers
        start(REPLICAS, WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1, DATABASE_URL=database_url)
        self.limit_rates()
        users = [self.slack.add_user(name) for name in NAMES]
        invitations = []
        leavers = [self.slack.add_user(f"leaver{number:03}")
                   for number in range(self.size.channels)]
        for number, leaver in enumerate(leavers):
            absent = ",".join(other for other in leavers if other != leaver)
            channel = Channel(self.slack.add_channel(f"golf{number}", False, absent=absent), leaver)
            self.channels.append(channel)
            self.people.share_before_invitation(channel, users[:3], FIRST_DAY - 2)
            invitations.append(self.slack.invite(channel=channel.id, delivery="held"))
        side_by_side(partial(self.people.insist, sent) for sent in invitations)
        side_by_side(partial(self.people.start_weeks, channel, users[:self.size.players])
                     for channel in self.channels[1::2])
        side_by_side(partial(self.people.start_daily_rounds, channel)
                     for channel in self.channels[4::5])

    def play(self):
        day = FIRST_DAY
        with Distance(self.stack.database, POSTGRES_MILLISECONDS) as far, \
                ThreadPoolExecutor(4 * REPLICAS) as self.scheduler:
            self.set_up(far.url)
            while self.tally["shares"] < self.size.shares:
                self.play_day(day, anyone_plays=True)
                far.transactions.clear()
                day += 1
            self.play_day(day, anyone_plays=False)
            self.hurry_until(lambda finds: not finds("SELECT FROM outbox"), "the outbox to empty")
        struck = [call for call in self.slack.calls() if call["fault"]]
        self.tally.update(f"Slack faults: {call['fault']}" for call in struck)
        doubtful = [call["args"]["metadata"] for call in struck
                    if call["method"] == "chat.postMessage" and "metadata" in call["args"]
                    and call["fault"] not in ("429", "delay")]
        return Evidence(self.channels, day, self.stack.export(), self.slack.activity(), doubtful)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shares", type=int, default=FULL.shares, help="play at least this many")
    parser.add_argument("--channels", type=int, default=FULL.channels)
    parser.add_argument("--socket", action="store_true", help="use Socket Mode")
    arguments = parser.parse_args()
    size = replace(FULL, shares=arguments.shares, channels=arguments.channels)
    logs = Path(tempfile.mkdtemp(prefix="wordle-golf-chaos-"))
    print(f"seed {arguments.seed}; if it fails, the logs stay in {logs}", flush=True)
    with Cluster() as cluster, Stack(cluster.create_database(), logs) as stack:
        run = Run(stack, cluster, size, arguments.seed, arguments.socket)
        try:
            evidence = run.play()
        except AssertionError:
            (logs / "database.sql").write_text(cluster.run("pg_dump", stack.database.url))
            (logs / "activity.pickle").write_bytes(pickle.dumps(stack.slack.activity()))
            raise
    findings = judge(evidence)
    faults = findings.faults()
    print(f"seed {arguments.seed}: {run.tally.pop('shares')} shares in {size.channels} channels "
          f"over {evidence.last_morning - FIRST_DAY} days on {REPLICAS} replicas")
    for what, count in sorted(run.tally.items()):
        print(f"  {count:6} {what}")
    for name in ALLOWANCES:
        print(f"{name}, as allowed: {findings.allowed[name]}")
    for name in COUNTS:
        found = faults.get(name, [])
        print(f"{name}: {len(found)}", *found[:FINDINGS_SHOWN], sep="\n  ")
    if faults:
        (logs / "evidence.pickle").write_bytes(pickle.dumps(evidence))
        return 1
    shutil.rmtree(logs)
    return 0


if __name__ == "__main__":
    sys.exit(main())
