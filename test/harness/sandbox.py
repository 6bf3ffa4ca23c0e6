"""The sandbox, driven through its control API (docs/maintainers/sandbox.md has every field).

Users go by name ("alice") or id ("UALICE"), channels by id; the default is CWORDLE in T1. Further
keywords go to the control API as they are: team=, channel=, ts=, thread_ts=, replica=,
delivery="held" or "never". An action returns the control API's answer, with the server's `status`
and `body`, the `event` number and a message's `ts`. Nothing waits for the server's background work
unless it says so, as set_clock() does: call settle().

    sent = slack.share("alice", 4, delivery="held")
    assert slack.deliver(sent)["status"] == 200
    slack.morning()
    assert "alice" in slack.posts("standings_posted")[-1]["text"]
"""

import base64
import http.client
import json
import subprocess
from datetime import date, datetime, time, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from .process import BUILD, ROOT, Process, clean_environment
from .web import Response, request

Json = dict[str, Any]

PROGRAM = BUILD / "wordle-golf-sandbox"
ZONE = "America/Los_Angeles"
START = "2026-12-21 09:00"  # a Monday, puzzle 2,011
SIGNING_SECRET = "sandbox-signing-secret"
CRON_SECRET = "sandbox-cron-secret"
BOT_TOKEN = "xoxb-sandbox"
APP_TOKEN = "xapp-sandbox"
CLIENT_ID = "sandbox-client"
CLIENT_SECRET = "sandbox-client-secret"
PEOPLES_KINDS = ("said", "edited", "deleted")
MOST_TICKS = 100


class SandboxError(AssertionError):
    """The sandbox refused a control action, or an answer of the server's."""


def instant(when: str, zone: str = ZONE) -> int:
    """The Unix time of a wall-clock time such as "2026-12-21 09:00"."""
    return int(datetime.fromisoformat(when).replace(tzinfo=ZoneInfo(zone)).timestamp())


def puzzle_of(seconds: float, zone: str = ZONE) -> int:
    return (datetime.fromtimestamp(seconds, ZoneInfo(zone)).date() - date(2021, 6, 19)).days


def share_text(puzzle: int, score: int | str, hard: bool = False) -> str:
    """A share with a grid that agrees with it. `score` is 1 to 6, or 7 or "X" for a failure."""
    miss = ":large_yellow_square:" + ":black_large_square:" * 4
    failed = score in (7, "X")
    rows = [miss] * 6 if failed else [miss] * (int(score) - 1) + [":large_green_square:" * 5]
    header = f"Wordle {puzzle:,} {'X' if failed else score}/6{'*' if hard else ''}"
    return "\n".join([header, "", *rows])


def user_id(user: str) -> str:
    return user if user.isupper() else f"U{user.upper()}"


def file_of(contents: bytes) -> Json:
    """For the `file` of `say` and `submit`."""
    return {"name": "scores", "base64": base64.b64encode(contents).decode()}


class Sandbox(Process):
    def __init__(self, directory: Path, program: Path = PROGRAM) -> None:
        super().__init__(directory / "sandbox.log")
        self.program = program
        self.clock_file = directory / "clock"
        # Off after a fault(), or for a test that otherwise keeps work waiting on purpose.
        self.settles_before_jumps = True
        # Kept open, since the sandbox starts a thread for each. Threads may share a Sandbox.
        self._idle: list[http.client.HTTPConnection] = []

    def stop(self) -> None:
        while self._idle:
            self._idle.pop().close()
        super().stop()

    def _connection(self) -> http.client.HTTPConnection:
        try:
            return self._idle.pop()
        except IndexError:
            return http.client.HTTPConnection("127.0.0.1", self.port, timeout=600)

    def start(self, *options: str) -> None:
        self.spawn([self.program, "serve", "--port", "0", "--clock-file", self.clock_file,
                    *options], clean_environment())
        self.wait_until_listening()

    def control(self, action: str, /, **fields: Any) -> Json:
        if "user" in fields:
            fields["user"] = user_id(fields["user"])
        connection = self._connection()
        connection.request("POST", f"/sandbox/{action}", json.dumps(fields).encode())
        response = connection.getresponse()
        answer: Json = json.load(response)
        self._idle.append(connection)
        if response.status != 200:
            raise SandboxError(f"{action}: {answer['error']}")
        return answer

    # The workspace. kick, archive, revoke and the like are control("kick", ...).

    def add_team(self, team: str, **fields: Any) -> Json:
        """A workspace with the usual players and #wordle. The answer has its `token`."""
        return self.control("team", team=team, **fields)

    def add_user(self, name: str, **fields: Any) -> str:
        """Creates or changes a user (tz, is_admin, deleted, display_name) and returns the id."""
        return str(self.control("user", name=name, **fields)["id"])

    def rename(self, user: str, name: str, announce: bool = True, **fields: Any) -> Json:
        return self.control("user", id=user_id(user), display_name=name, announce=announce,
                            **fields)

    def add_channel(self, name: str, is_member: bool = True, **fields: Any) -> str:
        """Creates a channel, with the bot already in it unless told, and returns the id."""
        return str(self.control("channel", name=name, is_member=is_member, **fields)["id"])

    def invite(self, user: str = "alice", **fields: Any) -> Json:
        return self.control("invite", user=user, **fields)

    # What people do.

    def say(self, user: str, text: str, **fields: Any) -> Json:
        """`text` is sent as it is, so it must already be escaped as Slack would."""
        return self.control("say", user=user, text=text, **fields)

    def share(self, user: str, score: int | str, puzzle: int | None = None, hard: bool = False,
              **fields: Any) -> Json:
        """Shares `puzzle`, by default that of the message's day in Los Angeles."""
        if puzzle is None:
            puzzle = puzzle_of(float(fields.get("ts") or self.now()))
        return self.say(user, share_text(puzzle, score, hard), **fields)

    def send_file(self, user: str, contents: bytes, text: str = "", **fields: Any) -> Json:
        """By default in a direct message to the bot."""
        if "channel" not in fields:
            fields["channel"] = self.control("channel", id=user_id(user), is_im=True)["id"]
        return self.say(user, text, file=file_of(contents), **fields)

    def edit(self, ts: str, text: str, **fields: Any) -> Json:
        return self.control("edit", ts=ts, text=text, **fields)

    def delete(self, ts: str, **fields: Any) -> Json:
        return self.control("delete", ts=ts, **fields)

    def deliver(self, sent: Json, **fields: Any) -> Json:
        """Sends the event of an earlier action, for the first time or again."""
        return self.control("deliver", event=sent["event"], **fields)

    def command(self, user: str, text: str, **fields: Any) -> Json:
        """`/wordle TEXT`. The server's private answer also appears among ephemerals()."""
        return self.control("command", user=user, text=text, **fields)

    def press(self, user: str, label: str, **fields: Any) -> Json:
        """Presses the newest button that the user can see with that label or action_id."""
        return self.control("press", user=user, label=label, **fields)

    def submit(self, user: str, *values: str, **fields: Any) -> Json:
        return self.control("submit", user=user, values=values, **fields)

    def open_home(self, user: str, **fields: Any) -> Json:
        return self.control("home", user=user, **fields)

    # Time.

    def now(self) -> int:
        return int(self.control("clock")["now"])

    def puzzle(self, zone: str = ZONE) -> int:
        return puzzle_of(self.now(), zone)

    def set_clock(self, when: str | int, zone: str = ZONE) -> None:
        """Sets game time, which runs on from there, without a tick.

        It settles first, or the jump would expire or merge whichever posts were slow to go.
        """
        try:
            if self.settles_before_jumps:
                self.settle()
        except SandboxError as error:
            if "does not answer" not in str(error):
                raise
        self.control("clock", now=instant(when, zone) if isinstance(when, str) else when)

    def advance(self, **duration: float) -> None:
        """advance(minutes=15), by set_clock(): it settles first, and does not tick."""
        self.set_clock(self.now() + int(timedelta(**duration).total_seconds()))

    def tick(self, **fields: Any) -> Json:
        """One tick, which must succeed. Returns the server's counts."""
        outcome = self.control("tick", **fields)
        assert outcome["status"] == 200, outcome
        return dict(json.loads(outcome["body"]))

    def settle(self, seconds: int = 20) -> None:
        """Waits until no running server has work pending."""
        self.control("settle", seconds=seconds)

    def catch_up(self) -> None:
        """Ticks and settles until nothing is due, also what had to wait for a history read."""
        for ticks in range(1, MOST_TICKS):
            remaining = self.tick()["remaining"]
            self.settle()
            if remaining == 0 and ticks > 1:
                return
        raise AssertionError(f"channels are still due after {MOST_TICKS} ticks")

    def _next(self, hour: int, zone: str) -> int:
        now = datetime.fromtimestamp(self.now(), ZoneInfo(zone))
        day = now.date() + timedelta(days=now.hour >= hour)
        return int(datetime.combine(day, time(hour), now.tzinfo).timestamp())

    def midnight(self, zone: str = ZONE) -> None:
        """Jumps to the next midnight and catches up."""
        self.set_clock(self._next(0, zone))
        self.catch_up()

    def morning(self, zone: str = ZONE) -> None:
        """Jumps to the next 08:00, by way of midnight, and catches up."""
        target = self._next(8, zone)
        if self._next(0, zone) < target:
            self.midnight(zone)
        self.set_clock(target)
        self.catch_up()

    # What the bot did. Keywords filter by equality: channel="CWORDLE", to="UALICE".

    def _entries(self, log: str, since: int, wanted: Json) -> list[Json]:
        return [entry for entry in self.control(log, since=since)["entries"]
                if all(entry.get(key) == value for key, value in wanted.items())]

    def mark(self) -> int:
        """The journal's present end, for `since`."""
        return int(self.control("journal", since=-1)["last"])

    def activity(self, since: int = 0, **wanted: Any) -> list[Json]:
        """Everything the bot did. `kind` is post, ephemeral, dm, update, reaction, view, ..."""
        return [entry for entry in self._entries("journal", since, wanted)
                if entry["kind"] not in PEOPLES_KINDS]

    def posts(self, event_type: str | None = None, **wanted: Any) -> list[Json]:
        return [post for post in self.activity(kind="post", **wanted)
                if event_type in (None, post.get("metadata", {}).get("event_type"))]

    def ephemerals(self, user: str | None = None, **wanted: Any) -> list[Json]:
        if user:
            wanted["to"] = user_id(user)
        return self.activity(kind="ephemeral", **wanted)

    def calls(self, since: int = 0, **wanted: Any) -> list[Json]:
        """Web API calls: method, team, channel, args, time, fault and outcome."""
        return self._entries("calls", since, wanted)

    # Faults, and the bot's side of things.

    def fault(self, method: str, kind: str, **fields: Any) -> None:
        """fault("chat.postMessage", "429", retry_after=1, count=2, channel="CWORDLE")."""
        self.settles_before_jumps = False
        self.control("fault", method=method, kind=kind, **fields)

    def clear_faults(self) -> None:
        self.control("clear_faults")

    def cap_pages(self, messages: int) -> None:
        self.control("configure", page_cap=messages)

    def api(self, method: str, /, token: str = BOT_TOKEN, form: bool = False,
            **arguments: Any) -> Response:
        """Calls the Web API as the bot would."""
        kind = "x-www-form-urlencoded" if form else "json; charset=utf-8"
        return request(f"{self.url}/api/{method}",
                       urlencode(arguments) if form else json.dumps(arguments),
                       {"Authorization": f"Bearer {token}", "Content-Type": f"application/{kind}"})

    def chat(self, script: str, *options: str) -> subprocess.CompletedProcess[str]:
        """Pipes `script` through the terminal chat."""
        return subprocess.run([self.program, "chat", "--url", self.url, *options], input=script,
                              env=clean_environment(), capture_output=True, encoding="utf-8",
                              timeout=300, cwd=ROOT)
