"""Times `wordle-golf import --yes` of 100,000 scores and a million, and another channel meanwhile.

Each file is a long CSV of 1,000 days. Memory is the peak of the command or of its reader, if
larger. Exits with 1 if a figure is over its limit. Arguments choose other numbers of scores.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import Cluster, Stack

DAYS = 1000
SIZES = (100_000, 1_000_000)
SECONDS_A_SCORE = 10 / 100_000
BYTES_A_SCORE = 100e6 / 100_000
OTHERS_LIMIT_SECONDS = 0.2
OTHER_PLAYERS = 200


def write_file(path: Path, scores: int, today: int) -> None:
    draw = random.Random(1)
    with path.open("w") as out:
        out.write("Player,Puzzle,Score\n")
        for day in range(today - DAYS, today):
            out.writelines(f"Player {player},{day},{draw.choice('23334444556X')}\n"
                           for player in range(scores // DAYS))


def time_import(stack: Stack, path: Path, channel: str) -> tuple[float, int, float]:
    """Its seconds and bytes, and the seconds of the slowest answer to a share elsewhere."""
    began = time.monotonic()
    process = subprocess.Popen(
        [stack.program, "import", "--team", "T1", "--channel", channel, "--yes", path],
        env=stack.environment(), stdout=subprocess.DEVNULL)
    answers: list[float] = []
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        shared = stack.slack.share(f"other{len(answers) % OTHER_PLAYERS}", 3)
        assert shared["status"] == 200, shared
        answers.append(shared["seconds"])
        time.sleep(0.1)
    process.returncode = os.waitstatus_to_exitcode(ended[1])
    assert process.returncode == 0
    return time.monotonic() - began, ended[2].ru_maxrss * 1024, max(answers)


def main() -> int:
    slow = False
    with (tempfile.TemporaryDirectory() as directory, Cluster() as cluster,
          Stack(cluster.create_database(), Path(directory)) as stack):
        stack.start_server()
        for number in range(OTHER_PLAYERS):
            stack.slack.add_user(f"other{number}")
        for scores in [int(size) for size in sys.argv[1:]] or SIZES:
            path = Path(directory, "scores.csv")
            write_file(path, scores, stack.slack.puzzle())
            channel = stack.slack.add_channel(f"past{scores}")
            seconds, memory, other = time_import(stack, path, channel)
            assert stack.sql("SELECT count(*) FROM shares WHERE channel = %s",
                             channel) == [(scores,)]
            slow |= (seconds > scores * SECONDS_A_SCORE or memory > scores * BYTES_A_SCORE
                     or other > OTHERS_LIMIT_SECONDS)
            print(f"{scores:,} scores: {seconds:.1f} s, {memory / 1e6:.0f} MB; "
                  f"slowest share elsewhere {other * 1000:.0f} ms", flush=True)
    return int(slow)


if __name__ == "__main__":
    sys.exit(main())
