"""One contender with its own database, its own stand-in for Slack, and a game clock."""

import json
import os
import re
import ssl
import subprocess
import time
import urllib.request
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from harness.install import MANY
from harness.postgres import Cluster
from harness.process import BUILD, Process, clean_environment, wait_until
from harness.sandbox import instant, puzzle_of
from harness.web import request

from .events import Day

SECRET = "bench-secret"
CONNECTIONS = 32
FIRST_MIDNIGHT = instant("2027-01-04 00:00")
HOUR = 3600
WAIT_SECONDS = 600


@dataclass(frozen=True)
class Run:
    count: int
    began: float
    ended: float
    median_ms: float
    p99_ms: float
    worst_ms: float

    @property
    def rate(self) -> float:
        return self.count / (self.ended - self.began)


def make_certificate(directory: Path) -> tuple[Path, Path, Path]:
    """A key, its certificate, and the system's trusted certificates with that one added."""
    key, certificate, bundle = (directory / f"{name}.pem" for name in ("key", "cert", "bundle"))
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1",
                    "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1",
                    "-keyout", key, "-out", certificate], check=True, capture_output=True)
    bundle.write_text(Path("/etc/ssl/certs/ca-certificates.crt").read_text()
                      + certificate.read_text())
    return key, certificate, bundle


def family(pid: int) -> list[Path]:
    """A process and those that its first thread started, in /proc."""
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return [Path(f"/proc/{each}") for each in (pid, *children)]


def cpu_by_thread_name(pid: int) -> Counter[str]:
    """Nanoseconds so far, in the process and its living children."""
    spent: Counter[str] = Counter()
    for process in family(pid):
        with suppress(FileNotFoundError, ProcessLookupError):
            for thread in (process / "task").iterdir():
                name = (thread / "comm").read_text().strip()
                spent[name] += int((thread / "schedstat").read_text().split()[0])
    return spent


def cpu_of_postgres(cluster: Cluster) -> int:
    """Nanoseconds so far. Ended processes count too: idle connections and vacuums come and go."""
    pid = int((cluster.directory / "data/postmaster.pid").read_text().split()[0])
    ended_ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[13:15]
    return (cpu_by_thread_name(pid).total()
            + sum(map(int, ended_ticks)) * 10**9 // os.sysconf("SC_CLK_TCK"))


class Rig:
    """`with` starts it. At the end every share must have been stored, and answered, once."""

    command: list[Any]
    count_stored: str
    turn_step = 1  # 2 sits out every other turn, to save time where there is no target

    def __init__(self, cluster: Cluster, directory: Path, tls: bool = False) -> None:
        self.cluster = cluster
        self.database = cluster.create_database()
        name = self.database.url.rpartition("=")[2]
        self.directory = directory / name
        self.directory.mkdir()
        self.slack = Process(self.directory / "slack.log")
        self.server = Process(self.directory / "server.log")
        self.tls = make_certificate(self.directory) if tls else None
        self.settings = {
            "DATABASE_URL": f"postgresql://{self.database.sql('SELECT user')[0][0]}"
                            f"@127.0.0.1:{cluster.port}/{name}",
            "PORT": "0", "SLACK_SIGNING_SECRET": SECRET, "SLACK_BOT_TOKEN": "xoxb-bench"}
        trust = ssl.create_default_context(cafile=self.tls[1] if self.tls else None)
        self.opener = urllib.request.build_opener(urllib.request.ProxyHandler({}),
                                                  urllib.request.HTTPSHandler(context=trust))
        self.days = -1
        self.shares = 0
        self.seeded = 0
        self.day = self.next_day()

    def __enter__(self) -> Any:
        self.slack.spawn([BUILD / "bench/stand_in", *(self.tls or ())[:2]], clean_environment())
        self.slack.wait_until_listening()
        self.slack_url = f"http{'s' if self.tls else ''}://127.0.0.1:{self.slack.port}"
        self.spawn()
        self.server.wait_until_listening()
        return self

    def __exit__(self, failure: object, *details: object) -> None:
        try:
            if not failure:
                self.server.stop()
                replies = self.counts()["hole_scored"]
                stored = self.database.sql(self.count_stored)[0][0] - self.seeded
                assert (stored, replies["posts"], replies["repeats"]) == (
                    self.shares, self.shares, 0), (self.shares, stored, replies)
        finally:
            self.server.kill()
            self.slack.kill()
            self.cluster.drop_database(self.database)

    def spawn(self) -> None:
        self.server.spawn(self.command, {**clean_environment(), **self.settings,
                                         "SLACK_API_URL": f"{self.slack_url}/api/"})

    def get(self, url: str) -> Any:
        asking = urllib.request.Request(url, headers={"X-Cron-Secret": SECRET})
        with self.opener.open(asking, timeout=30) as answer:
            return json.load(answer)

    def counts(self) -> Any:
        return self.get(f"{self.slack_url}/counts")

    def delay_slack(self, milliseconds: int) -> None:
        self.get(f"{self.slack_url}/delay/{milliseconds}")

    def set_hour(self, hour: int) -> Day:
        """Moves game time to that hour of the current day."""
        seconds = FIRST_MIDNIGHT + (24 * self.days + hour) * HOUR
        (self.directory / "clock.new").write_text(str(seconds + 1 - int(time.time())))
        (self.directory / "clock.new").replace(self.directory / "clock")
        self.day = Day(puzzle_of(seconds), seconds)
        return self.day

    def next_day(self, hour: int = 9) -> Day:
        self.days += 1
        return self.set_hour(hour)

    def write(self, bodies: Iterable[str]) -> int:
        """Stores the events for the next send(), and returns how many there are."""
        lines = [f"{body}\n" for body in bodies]
        (self.directory / "events").write_text("".join(lines))
        return len(lines)

    def send(self, count: int, rate: float = 0, connections: int = CONNECTIONS) -> Run:
        arguments = (self.server.port, SECRET, self.directory / "events", count, connections, rate)
        seen = json.loads(subprocess.run([BUILD / "bench/load", *map(str, arguments)], check=True,
                                         stdout=subprocess.PIPE).stdout)
        assert seen.pop("refused") == 0, f"not every event got 200:\n{self.server.log()}"
        return Run(count, **seen)

    def wait_for_replies(self, count: int) -> float:
        """Waits for the replies to `count` more shares, and returns when the last one came."""
        self.shares += count
        wait_until(lambda: self.counts()["hole_scored"]["posts"] >= self.shares, "the replies",
                   WAIT_SECONDS)
        return float(self.counts()["hole_scored"]["last"])

    def play(self, bodies: Iterable[str], connections: int = CONNECTIONS) -> float:
        """Shares a second, from the first request to the last reply."""
        run = self.send(self.write(bodies), connections=connections)
        rate = run.count / (self.wait_for_replies(run.count) - run.began)
        self.rest()
        return rate

    def rest(self) -> None:
        """Lets background work end, so that it is not counted in the next measure."""

    def peak_megabytes(self) -> float:
        """The sum over its processes."""
        return sum(int(re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0])
                   for process in family(self.server.pid)) / 1024


class Baseline(Rig):
    command = ["node", BUILD / "baseline/app.js"]
    count_stored = "SELECT count(*) FROM submissions"

    def spawn(self) -> None:
        self.settings["NODE_ENV"] = "production"
        if self.tls:
            self.settings["NODE_EXTRA_CA_CERTS"] = str(self.tls[1])
        super().spawn()


class BaselineOnEachCore(Baseline):
    command = ["node", BUILD / "baseline/cluster.js"]
    turn_step = 2


class BaselineWithCappedHeap(Baseline):
    """About twice its live heap. Tighter caps save a twentieth more, and it collects constantly."""

    command = ["node", "--max-old-space-size=48", "--max-semi-space-size=4",
               BUILD / "baseline/app.js"]
    turn_step = 2


class Ours(Rig):
    command = [BUILD / "wordle-golf", "serve"]
    count_stored = "SELECT count(*) FROM shares WHERE outcome = 'played'"

    def spawn(self) -> None:
        self.settings.update(WORDLE_GOLF_BIND="127.0.0.1", CRON_SECRET=SECRET,
                             WORDLE_GOLF_CLOCK_FILE=str(self.directory / "clock"))
        if self.tls:
            self.settings["SSL_CERT_FILE"] = str(self.tls[2])
        super().spawn()

    def rest(self) -> None:
        wait_until(lambda: self.get(f"{self.server.url}/health")["pending"] == 0, "the outbox",
                   WAIT_SECONDS)

    def tick(self) -> Any:
        return self.get(f"{self.server.url}/cron/tick")

    def copy_rows(self, table: str, copies: int, where: str = "true", **changes: str) -> None:
        """For set-up, far faster than events. `changes` are SQL, in which `n` numbers the copy."""
        pairs = ", ".join(f"'{column}', {value}" for column, value in changes.items())
        [(added,)] = self.database.sql(f"""
            WITH added AS (
                INSERT INTO {table} SELECT (copy).* FROM (
                    SELECT jsonb_populate_record(original, jsonb_build_object({pairs})) AS copy
                    FROM {table} AS original, generate_series(1, {copies}) AS n WHERE {where}
                    OFFSET 0  -- or the copy is made anew for each of its columns
                ) AS copies RETURNING 1)
            SELECT count(*) FROM added""")
        self.seeded += added if table == "shares" else 0


class OursForMany(Ours):
    """In many-workspace mode, where each call needs its workspace's sealed token."""

    def spawn(self) -> None:
        self.settings.update({name: value or "" for name, value in MANY.items()})
        super().spawn()

    def install(self, team: str) -> None:
        page = request(f"{self.server.url}/slack/install")
        state = re.findall(r"state=([\w.%-]+)", page.text)[0]
        done = request(f"{self.server.url}/slack/oauth_redirect?code={team}&state={state}",
                       headers={"Cookie": page.headers["Set-Cookie"].partition(";")[0]})
        assert done.status == 200, done.text
