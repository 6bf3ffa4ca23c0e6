"""Runs the measures named, or all, and prints a table. Exits 1 if a target is missed."""

import os
import re
import sys
import tempfile
import time
from pathlib import Path

from harness.postgres import Cluster
from harness.process import reserved_port

from .measures import MEASURES

DURABLE = ("fsync=on", "synchronous_commit=on", "full_page_writes=on", "shared_buffers=1GB",
           "max_wal_size=8GB")


def main(names: list[str]) -> int:
    if unknown := set(names) - set(MEASURES):
        sys.exit(f"no measure {', '.join(unknown)}: choose from {', '.join(MEASURES)}")
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    print(f"{os.cpu_count()} cores, {model[1] if model else 'unknown processor'}\n")
    print("| Part | Measure | Wordle Golf | Bolt | Ratio | Target |\n|---|---|---|---|---|---|")
    all_met = True
    with (reserved_port() as port, Cluster(*DURABLE, port=port) as cluster,
          tempfile.TemporaryDirectory() as directory):
        for name in names or MEASURES:
            began, part = time.monotonic(), f"`{name}`"
            for row in MEASURES[name](cluster, Path(directory)):
                all_met &= row.met
                target = row.target if row.met else f"{row.target} MISSED"
                cells = (part, row.measure, row.ours, row.baseline, row.ratio, target)
                print(f"| {' | '.join(cells)} |", flush=True)
                part = ""
            print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
