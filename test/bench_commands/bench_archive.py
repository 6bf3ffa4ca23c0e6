"""Times the export and restore of 1,000 players' three years, and gives their peak memory.

Exits with 1 if either is over its limit, or if a second export differs from the first.
"""

import filecmp
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import Cluster, Stack
from harness.past import fill_past

PLAYERS = 1000
ROUNDS = 365
LIMIT_SECONDS = 60
LIMIT_MB = 100

# Far quicker than an UPDATE, which the totals would follow.
GRIDS = """ALTER TABLE shares ALTER grid TYPE text
           USING repeat('01002', score - 1) || CASE WHEN score < 7 THEN '22222' ELSE '' END"""


def within_limits(stack, output, *arguments):
    """Linux starts a child's peak at its parent's size, so a small figure is this program's."""
    began = time.monotonic()
    with output.open("wb") as file:
        child = subprocess.Popen([stack.program, *arguments], env=stack.environment(), stdout=file)
    _, status, usage = os.wait4(child.pid, 0)
    seconds, megabytes = time.monotonic() - began, usage.ru_maxrss * 1024 / 1e6
    assert status == 0
    print(f"{arguments[0]:<8}{seconds:6.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s of its own"
          f" CPU, at most {megabytes:.0f} MB", flush=True)
    return seconds < LIMIT_SECONDS and megabytes < LIMIT_MB


def main():
    with (tempfile.TemporaryDirectory() as directory, Cluster() as cluster,
          Stack(cluster.create_database(), Path(directory)) as stack):
        first, second, log = (Path(directory, name) for name in ("1.json", "2.json", "log"))
        server = stack.start_server()
        fill_past(stack, PLAYERS, ROUNDS)
        server.stop()
        stack.sql(GRIDS)
        stack.sql("VACUUM ANALYZE")
        good = within_limits(stack, first, "export")
        stack.database = cluster.create_database()
        good &= within_limits(stack, log, "restore", first)
        good &= within_limits(stack, second, "export")
        print(f"{log.read_text().strip()}; {first.stat().st_size / 1e6:.0f} MB")
        return 0 if good and filecmp.cmp(first, second, shallow=False) else 1


if __name__ == "__main__":
    sys.exit(main())
