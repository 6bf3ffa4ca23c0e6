"""Times `/wordle guess` in full rooms, with the release build and a Postgres that syncs to disk.

Guesses go out on a schedule, and each is timed from when it was due, so a stall counts against
every guess that it holds up. The players of one room guess in a row, which makes them contend for
its lock. Cards and results go to the sandbox meanwhile.
"""

import argparse
import http.client
import json
import os
import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

from harness import Cluster, Stack
from harness.server import FORM, signature_headers

ROOMS = 10
PLAYERS = 50
GUESSES = ("crane", "speed", "about", "world", "fight", "quite")
CONNECTIONS = 8
TARGET_MS = 20


class Connection:
    def __init__(self, port: int) -> None:
        self.http = http.client.HTTPConnection("127.0.0.1", port, timeout=30)

    def command(self, room: int, seat: int, text: str) -> str:
        body = urlencode({"command": "/wordle", "text": text, "team_id": "T1",
                          "channel_id": "CWORDLE", "user_id": f"U{room}X{seat}"}).encode()
        self.http.request("POST", "/slack/events", body,
                          {"Content-Type": FORM, **signature_headers(body)})
        return str(json.load(self.http.getresponse())["text"])


def fill_rooms(port: int) -> None:
    connection = Connection(port)
    for room in range(ROOMS):
        connection.command(room, 0, f"room new Table {room} words={GUESSES[-1]}")
        for seat in range(1, PLAYERS):
            connection.command(room, seat, f"room join Table {room}")
        assert "You started" in connection.command(room, 0, "room start")


def play(port: int, share: int, begin: float, rate: float) -> list[float]:
    """Makes one connection's share of the guesses, and returns their milliseconds."""
    connection = Connection(port)
    times = []
    for number in range(len(GUESSES) * ROOMS * PLAYERS):
        turn, player = divmod(number, ROOMS * PLAYERS)
        if player % CONNECTIONS != share:
            continue
        due = begin + number / rate
        time.sleep(max(0.0, due - time.monotonic()))
        board = connection.command(*divmod(player, PLAYERS), f"guess {GUESSES[turn]}")
        times.append(1000 * (time.monotonic() - due))
        assert all(word.upper() in board for word in GUESSES[:turn + 1]), board
    return times


def measure(rate: float) -> list[float]:
    with (tempfile.TemporaryDirectory() as directory,
          Cluster("fsync=on", "full_page_writes=on") as cluster,
          Stack(cluster.create_database(), Path(directory)) as stack):
        port = stack.start_server().port
        fill_rooms(port)
        os.sync()  # or the first commits would wait for what initdb left unwritten
        begin = time.monotonic() + 1
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            shares = list(pool.map(lambda share: play(port, share, begin, rate),
                                   range(CONNECTIONS)))
        assert stack.sql("SELECT count(*) FROM rooms WHERE state = 'finished'") == [(ROOMS,)]
        return [each for share in shares for each in share]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=float, default=100, help="guesses a second (%(default)s)")
    rate = parser.parse_args().rate
    times = measure(rate)
    p99 = statistics.quantiles(times, n=100)[-1]
    print(f"{len(times)} guesses in {ROOMS} rooms of {PLAYERS}, {rate:g} a second, "
          f"on {os.cpu_count()} cores with a load average of {os.getloadavg()[0]:.1f}")
    print(f"median {statistics.median(times):.1f} ms, 99th percentile {p99:.1f} ms "
          f"(target {TARGET_MS}), worst {max(times):.1f} ms")
    return 0 if p99 <= TARGET_MS else 1


if __name__ == "__main__":
    sys.exit(main())
