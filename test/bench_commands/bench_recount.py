"""Times the recount of three years of 200 players, and another channel's shares meanwhile.

The player who has won most is disqualified from the first day on, and then reinstated. A time runs
from the request until its job has ended. Exits with 1 if any is over its limit.
"""

import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import Cluster, Stack
from harness.past import fill_past

PLAYERS = 200
ROUNDS = 365
LIMIT_SECONDS = 5
OTHERS_LIMIT_SECONDS = 0.2


def time_step(stack, step, numbers):
    """Returns its seconds, and those of the slowest answer to a share elsewhere."""
    def run():
        began = time.monotonic()
        step()
        while stack.sql("SELECT FROM outbox WHERE kind = 'ruling'"):
            time.sleep(0.02)
        return time.monotonic() - began

    answers = []
    with ThreadPoolExecutor(1) as thread:
        seconds = thread.submit(run)
        while not seconds.done():
            shared = stack.slack.share(f"other{next(numbers)}", 3, channel="COTHER")
            assert shared["status"] == 200, shared
            answers.append(shared["seconds"])
            time.sleep(0.1)
    stack.settle(120)
    return seconds.result(), max(answers)


def main():
    with (tempfile.TemporaryDirectory() as directory, Cluster() as cluster,
          Stack(cluster.create_database(), Path(directory)) as stack):
        slack = stack.slack
        stack.start_server()
        fill_past(stack, PLAYERS, ROUNDS)
        stack.sql("VACUUM ANALYZE")
        slack.add_channel("other")
        for number in range(200):
            slack.add_user(f"other{number}")
        numbers = iter(range(200))
        [(best,)] = stack.sql("SELECT player FROM cards WHERE won"
                              " GROUP BY 1 ORDER BY count(*) DESC LIMIT 1")
        slow = False
        for command in (f"disqualify <@{best}> from 2023-01-01", f"reinstate <@{best}>"):
            for label, step in (("asking", lambda: slack.command("alice", command)),
                                ("confirmed", lambda: slack.press("alice", "Confirm"))):
                seconds, other = time_step(stack, step, numbers)
                slow |= seconds > LIMIT_SECONDS or other > OTHERS_LIMIT_SECONDS
                print(f"{command.split()[0]}, {label}: {seconds:.2f} s; "
                      f"slowest share elsewhere {other * 1000:.0f} ms", flush=True)
        assert stack.sql("SELECT count(*) FROM rounds WHERE amended") == [(ROUNDS,)]
    return int(slow)


if __name__ == "__main__":
    sys.exit(main())
