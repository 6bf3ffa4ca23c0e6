"""Times each web page of a channel of 1,000 players and three years, and a share during a flood.

Exits with 1 if a page's median time or its size is over the limit. The CSV has neither.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Cluster, Stack
from harness.club import Page, new_link, serve_pages
from harness.past import fill_past
from harness.web import request

PLAYERS = 1000
ROUNDS = 365
RUNS = 9
LIMIT_MS = 100
LIMIT_KB = 200
FLOOD_THREADS = 32
FLOOD_SHARES = 30


def time_page(address):
    times = []
    for _ in range(RUNS):
        began = time.monotonic()
        answer = request(address)
        times.append((time.monotonic() - began) * 1000)
        assert answer.status == 200, address
    return statistics.median(times), len(answer.body) / 1000


def slowest_share_in_a_flood(slack, addresses):
    def flood(address):
        while not shares.done():
            request(address)

    def share():
        return max(slack.share(f"other{number}", 3, channel="COTHER")["seconds"]
                   for number in range(FLOOD_SHARES))

    with ThreadPoolExecutor(FLOOD_THREADS + 1) as pool:
        shares = pool.submit(share)
        list(pool.map(flood, addresses * (FLOOD_THREADS // len(addresses))))
    return shares.result() * 1000


def main():
    with (tempfile.TemporaryDirectory() as directory, Cluster() as cluster,
          Stack(cluster.create_database(), Path(directory)) as stack):
        slack = stack.slack
        serve_pages(stack)
        fill_past(stack, PLAYERS, ROUNDS)
        slack.command("alice", "set matches on")
        stack.sql("UPDATE channels SET next_draw = %s", slack.puzzle() - 28)
        slack.catch_up()
        stack.sql("VACUUM ANALYZE")
        link = new_link(slack)
        player = next(each for each in Page(link).links if "player=" in each).rpartition("/")[2]
        over = False
        for page in ("standings", "cup", "matches", "history", "round", "champions", "year",
                     "players", player, player.replace("player?", "year?"), "tv",
                     "standings.json", "scores.csv"):
            milliseconds, kilobytes = time_page(f"{link}/{page}")
            over |= page != "scores.csv" and (milliseconds > LIMIT_MS or kilobytes > LIMIT_KB)
            print(f"{page:30} {milliseconds:6.0f} ms {kilobytes:8.0f} kB", flush=True)
        slack.add_channel("other")
        for number in range(FLOOD_SHARES):
            slack.add_user(f"other{number}")
        slowest = slowest_share_in_a_flood(slack, [f"{link}/champions", link[:-32] + "0" * 32])
        print(f"the slowest share in a flood of pages and wrong keys: {slowest:.0f} ms")
    return int(over)


if __name__ == "__main__":
    sys.exit(main())
