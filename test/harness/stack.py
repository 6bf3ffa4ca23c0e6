"""A sandbox, a database and any number of servers, wired together.

Settings are keywords named as the variables are, and None unsets one:

    stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1, SLACK_BOT_TOKEN=None)
"""

import json
import subprocess
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from .postgres import Database
from .process import BUILD, SANITIZER_REPORT, clean_environment, reserved_port, wait_until
from .sandbox import APP_TOKEN, BOT_TOKEN, CRON_SECRET, SIGNING_SECRET, START, Sandbox
from .server import Server

SOCKET = {"SLACK_APP_TOKEN": APP_TOKEN, "SLACK_SIGNING_SECRET": None}


class Stack:
    """`with` starts the sandbox at START, and at the end stops everything and checks each exit."""

    def __init__(self, database: Database, directory: Path, build: Path = BUILD) -> None:
        self.database = database
        self.directory = directory
        self.program = build / "wordle-golf"
        self.slack = Sandbox(directory, build / "wordle-golf-sandbox")
        self.servers: list[Server] = []
        self._cleanup = ExitStack()

    def __enter__(self) -> "Stack":
        with ExitStack() as cleanup:
            cleanup.callback(self.slack.stop)
            self.slack.start()
            self.slack.set_clock(START)
            self._cleanup = cleanup.pop_all()
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    @property
    def server(self) -> Server:
        return self.servers[0]

    def reserve_port(self) -> int:
        return self._cleanup.enter_context(reserved_port())

    def environment(self, **settings: object) -> dict[str, str]:
        merged = {
            **clean_environment(),
            "DATABASE_URL": self.database.url,
            "PORT": 0,
            "WORDLE_GOLF_TICK_SECONDS": 0,
            "WORDLE_GOLF_BIND": "127.0.0.1",
            "SLACK_API_URL": f"{self.slack.url}/api/",
            "SLACK_SIGNING_SECRET": SIGNING_SECRET,
            "SLACK_BOT_TOKEN": BOT_TOKEN,
            "CRON_SECRET": CRON_SECRET,
            "WORDLE_GOLF_CLOCK_FILE": self.slack.clock_file,
            **settings,
        }
        return {name: str(value) for name, value in merged.items() if value is not None}

    def start_servers(self, count: int, **settings: object) -> list[Server]:
        """Starts replicas at the same moment. Their index in `servers` is their `replica`."""
        first = len(self.servers)
        for index in range(first, first + count):
            environment = self.environment(**{"PORT": self.reserve_port(), **settings})
            server = Server(self.directory / f"server{index}.log", environment, self.program)
            self.servers.append(server)
            self._cleanup.callback(server.stop)
            server.start(wait=False)
        for server in self.servers[first:]:
            server.wait_until_listening()
        self.slack.control("configure", servers=[server.url for server in self.servers])
        return self.servers[first:]

    def start_socket_servers(self, count: int, **settings: object) -> list[Server]:
        """Replicas in Socket Mode, each connected and past the read of history that follows."""
        servers = self.start_servers(count, **SOCKET, **settings)
        wait_until(lambda: all("catching up" in server.log() for server in servers), "sockets")
        return servers

    def start_server(self, **settings: object) -> Server:
        return self.start_servers(1, **settings)[0]

    def run(self, *arguments: str | Path, **settings: object) -> subprocess.CompletedProcess[str]:
        """Runs `wordle-golf ARGUMENTS` to its end. The exit status is the caller's to check."""
        done = subprocess.run([self.program, *arguments], env=self.environment(**settings),
                              timeout=120, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8")
        assert not SANITIZER_REPORT.search(done.stderr), done.stderr
        return done

    def export(self, *options: str) -> dict[str, Any]:
        done = self.run("export", *options)
        assert done.returncode == 0, done.stderr
        return dict(json.loads(done.stdout))

    def export_channel(self, channel: str = "CWORDLE", team: str = "T1") -> dict[str, Any]:
        """One channel's `submissions` and `rounds`."""
        [exported] = self.export("--team", team, "--channel", channel)["channels"]
        return dict(exported)

    def sql(self, statement: str, *parameters: Any) -> list[tuple[Any, ...]]:
        return self.database.sql(statement, *parameters)

    def settle(self, seconds: int = 20) -> None:
        self.slack.settle(seconds)
