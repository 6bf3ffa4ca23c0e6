"""A real `wordle-golf serve`, which keeps its port through restarts."""

import hmac
import json
import time
from pathlib import Path
from typing import Any

from .process import BUILD, Process
from .sandbox import CRON_SECRET, SIGNING_SECRET
from .web import Response, request

PROGRAM = BUILD / "wordle-golf"
FORM = "application/x-www-form-urlencoded"


def signature_headers(body: bytes, secret: str = SIGNING_SECRET,
                      timestamp: int | None = None) -> dict[str, str]:
    stamp = str(int(time.time()) if timestamp is None else timestamp)
    digest = hmac.new(secret.encode(), f"v0:{stamp}:".encode() + body, "sha256").hexdigest()
    return {"X-Slack-Request-Timestamp": stamp, "X-Slack-Signature": f"v0={digest}"}


def message_event(user: str, text: str, seconds: int) -> dict[str, Any]:
    """A message in CWORDLE for Server.signed(). The sandbox's history does not have it."""
    return {"type": "event_callback", "team_id": "T1", "event": {
        "type": "message", "channel": "CWORDLE", "user": user, "text": text,
        "ts": f"{seconds}.000100"}}


class Server(Process):
    def __init__(self, log_path: Path, environment: dict[str, str], program: Path) -> None:
        super().__init__(log_path)
        self.program = program
        self.environment = environment

    def start(self, wait: bool = True) -> None:
        self.port = self.port or int(self.environment["PORT"])
        self.spawn([self.program, "serve"], {**self.environment, "PORT": str(self.port)})
        if wait:
            self.wait_until_listening()

    def restart(self) -> None:
        """Stops it if it runs, and starts it. For a crash, call kill() first."""
        self.stop()
        self.start()

    def request(self, path: str, body: bytes | str | None = None, **options: Any) -> Response:
        return request(self.url + path, body, **options)

    def signed(self, body: bytes | str | dict[str, Any], content_type: str = "application/json",
               headers: dict[str, str] | None = None, timeout: float = 30,
               **signing: Any) -> Response:
        """POSTs to /slack/events. `signing` may give another `secret` or `timestamp`."""
        text = json.dumps(body) if isinstance(body, dict) else body
        raw = text.encode() if isinstance(text, str) else text
        return self.request("/slack/events", raw, timeout=timeout, headers={
            "Content-Type": content_type, **signature_headers(raw, **signing), **(headers or {})})

    def signed_form(self, form: str) -> Response:
        """Sends a form, such as the `form` of a command or press made with delivery="never"."""
        return self.signed(form, FORM)

    def health(self) -> dict[str, Any]:
        return dict(self.request("/health").json())

    def metrics(self) -> str:
        return self.request("/metrics", headers={"X-Cron-Secret": CRON_SECRET}).text
