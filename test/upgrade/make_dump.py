"""Writes the newest schema's dump and export: `make upgrade-dump`, after adding a migration."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

from harness import ROOT, Cluster, Stack
from harness.midgame import play_to_midgame
from harness.postgres import SCRIPT

HERE = Path(__file__).parent
SEAL = "-- migration "


def migrations() -> list[Path]:
    return sorted(ROOT.glob("migrations/*.sql"))


def version(migration: Path) -> str:
    return migration.name.partition("_")[0]


def seal(migration: Path) -> str:
    return f"{SEAL}{migration.name} {hashlib.sha256(migration.read_bytes()).hexdigest()}"


def dump(url: str) -> list[str]:
    """Plain statements, without psql's commands and pg_dump's comments."""
    text = subprocess.run([SCRIPT, "exec", "pg_dump", "--inserts", "--no-owner", "--no-privileges",
                           url], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    return [line for line in text.splitlines() if line and not line.startswith(("--", "\\"))]


def main() -> None:
    with tempfile.TemporaryDirectory() as directory, Cluster() as cluster, \
            Stack(cluster.create_database(), Path(directory)) as stack:
        stack.start_server()
        play_to_midgame(stack)
        stack.server.stop()
        # Waits follow the real clock, which may show any date when the dump is opened.
        stack.sql("UPDATE pauses SET until = 'epoch'; UPDATE lanes SET ready_at = 'epoch'")
        path = HERE / f"{version(migrations()[-1])}.sql"
        lines = ["-- Written by make_dump.py.", *map(seal, migrations()), *dump(stack.database.url)]
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        path.with_suffix(".json").write_text(stack.run("export").stdout, encoding="utf-8")
        print(f"wrote {path.relative_to(ROOT)} and its export")


if __name__ == "__main__":
    main()
