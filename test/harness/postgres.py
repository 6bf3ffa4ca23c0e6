"""Throwaway Postgres clusters, and databases in them."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import psycopg2
from psycopg2.extensions import parse_dsn

from .process import ROOT, clean_environment, wait_until

SCRIPT = ROOT / "deploy/scripts/postgres.sh"
FAST = ("fsync=off", "full_page_writes=off", "max_connections=300", "shared_buffers=64MB")


class Database:
    def __init__(self, url: str) -> None:
        self.url = url

    @property
    def address(self) -> dict[str, str]:
        """host, port, user and dbname."""
        return dict(parse_dsn(self.url))

    def connect(self) -> Any:
        """A psycopg2 connection, for a test that holds a transaction or a lock open."""
        return psycopg2.connect(self.url)

    def sql(self, statement: str, *parameters: Any) -> list[tuple[Any, ...]]:
        """Runs and commits a statement with %s placeholders, and returns its rows."""
        with closing(self.connect()) as connection:
            connection.autocommit = True
            cursor = connection.cursor()
            cursor.execute(statement, parameters or None)
            return list(cursor.fetchall()) if cursor.description is not None else []

    def create_database(self, template: "Database | None" = None) -> "Database":
        """A new database in the same cluster: empty, or a copy of one that nobody is using."""
        name = f"test_{uuid.uuid4().hex}"
        source = template.address["dbname"] if template else "template0"
        self.sql(f"CREATE DATABASE {name} TEMPLATE {source} STRATEGY file_copy")
        return Database(f"{self.url} dbname={name}")

    def drop_database(self, other: "Database") -> None:
        self.sql(f"DROP DATABASE {other.url.rpartition('=')[2]} WITH (FORCE)")


class Cluster(Database):
    """A cluster on a private socket, and on 127.0.0.1 too if given a `port`.

    `settings` are NAME=VALUE. `with` starts it, and at the end stops and deletes it.
    """

    def __init__(self, *settings: str, port: int | None = None) -> None:
        super().__init__("")
        # Not under pytest's own directory, which the cluster's user may be unable to enter.
        self.directory = Path(tempfile.mkdtemp(prefix="wordle-golf-test-", dir="/tmp"))
        self.port = port
        self.settings = [*FAST, *settings]
        self._frozen: list[int] = []

    def __enter__(self) -> "Cluster":
        self.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _script(self, *arguments: str | Path) -> str:
        return subprocess.run([SCRIPT, *arguments], env=clean_environment(), check=True,
                              stdout=subprocess.PIPE, text=True).stdout.strip()

    def start(self) -> None:
        port = ["--port", str(self.port)] if self.port else []
        self.url = self._script("start", self.directory, *port, *self.settings)

    def stop(self, mode: str = "fast") -> None:
        """`immediate` is as good as a crash."""
        self.thaw()
        self._script("stop", self.directory, mode)

    def restart(self, mode: str = "fast") -> None:
        self.stop(mode)
        self.start()

    def run(self, program: str, *arguments: str | Path) -> str:
        """Runs pg_basebackup, pg_dump or the like as the cluster's user, and returns its output."""
        return self._script("exec", program, *arguments)

    def follow(self, primary: "Cluster") -> None:
        """Starts this new cluster as the synchronous standby of `primary`."""
        data = self.directory / "data"
        data.mkdir(0o700)
        shutil.chown(data, (primary.directory / "data").owner())
        self.directory.chmod(0o701)
        self.run("pg_basebackup", "--dbname", primary.url, "--pgdata", data, "--no-sync",
                 "--checkpoint", "fast", "--write-recovery-conf")
        self.start()
        primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'")
        primary.sql("SELECT pg_reload_conf()")
        wait_until(lambda: primary.sql("SELECT FROM pg_stat_replication WHERE sync_state = 'sync'"),
                   "the standby")

    def promote(self) -> None:
        assert self.sql("SELECT pg_promote()") == [(True,)]

    def freeze(self) -> None:
        """Suspends every process of the cluster: connections stay open and nothing answers."""
        postmaster = int((self.directory / "data/postmaster.pid").read_text().split()[0])
        os.kill(postmaster, signal.SIGSTOP)
        self._frozen = [postmaster]
        for stat in Path("/proc").glob("[0-9]*/stat"):
            with suppress(FileNotFoundError, ProcessLookupError):
                if int(stat.read_text().rpartition(")")[2].split()[1]) == postmaster:
                    os.kill(int(stat.parent.name), signal.SIGSTOP)
                    self._frozen.append(int(stat.parent.name))

    def thaw(self) -> None:
        while self._frozen:
            with suppress(ProcessLookupError):
                os.kill(self._frozen.pop(), signal.SIGCONT)

    def close(self) -> None:
        self.stop("immediate")
        shutil.rmtree(self.directory)
