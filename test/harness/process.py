"""Programs under test, each with a log file and a check that it ended well."""

import os
import re
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / os.environ.get("WORDLE_GOLF_BUILD", "build/asan")
STOP_SECONDS = 15
SANITIZER_REPORT = re.compile(r"(ERROR|WARNING): \w+Sanitizer|runtime error:")
SETTING_PREFIXES = ("SLACK_", "WORDLE_GOLF_", "CRON_SECRET", "DATABASE_URL", "PORT", "PG")

T = TypeVar("T")


def wait_until(condition: Callable[[], T], what: str = "a condition", seconds: float = 20) -> T:
    """Returns the first true value of `condition`, or fails naming `what`."""
    deadline = time.monotonic() + seconds
    pause = 0.002
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {seconds} s for {what}")
        time.sleep(pause)
        pause = min(pause * 1.3, 0.05)
    return value


@contextmanager
def reserved_port() -> Iterator[int]:
    """A port that the system gives to nobody meanwhile, though a server may ask for it by number.

    While no server listens there, connections are refused.
    """
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def clean_environment() -> dict[str, str]:
    """The caller's environment without real secrets, databases or proxies."""
    return {name: value for name, value in os.environ.items()
            if not name.startswith(SETTING_PREFIXES) and not name.lower().endswith("_proxy")}


class Process:
    """A program that logs `listening on 127.0.0.1:PORT`. Its log runs on through restarts."""

    def __init__(self, log_path: Path) -> None:
        self.log_path = log_path
        self.port = 0
        self.process: subprocess.Popen[bytes] | None = None
        self._log_start = 0
        log_path.touch()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self) -> int:
        assert self.process, "it is not running"
        return self.process.pid

    def log(self) -> str:
        return self.log_path.read_text(errors="replace")

    def spawn(self, command: Sequence[str | Path], environment: dict[str, str]) -> None:
        assert not self.process, "it is already running"
        self._log_start = len(self.log())
        with self.log_path.open("ab") as log:
            self.process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL,
                                            stdout=log, stderr=log)

    def wait_until_listening(self) -> None:
        def port() -> int:
            assert self.process and self.process.poll() is None, f"it exited:\n{self.log()}"
            found = re.search(r"listening on 127\.0\.0\.1:(\d+)\D", self.log()[self._log_start:])
            return int(found[1]) if found else 0

        self.port = wait_until(port, f"the port in {self.log_path}", 30)

    def kill(self) -> None:
        """kill -9."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def stop(self) -> None:
        """Sends SIGTERM. Fails on a hang, a non-zero exit or a sanitizer's report."""
        status = 0
        if self.process:
            self.process.terminate()
            try:
                status = self.process.wait(STOP_SECONDS)
            finally:
                self.kill()
        log = self.log()
        assert status == 0, f"{self.log_path.stem} exited with {status}:\n{log}"
        assert not SANITIZER_REPORT.search(log), f"{self.log_path.stem} has a report:\n{log}"
