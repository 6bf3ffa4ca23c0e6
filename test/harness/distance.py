"""A proxy on loopback that puts Postgres further away, and counts the round trips to it.

    with Distance(stack.database, milliseconds=30) as far:
        stack.start_server(DATABASE_URL=far.url)
        stack.slack.share("alice", 4)
        assert max(far.round_trips("INSERT INTO shares")) <= 3
"""

import queue
import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from .postgres import Database

CHUNK = 1 << 16


@dataclass
class Transaction:
    round_trips: int = 0
    statements: set[str] = field(default_factory=set)


class Listener:
    """Follows what one client says, in Postgres's protocol."""

    def __init__(self, ended: list[Transaction]) -> None:
        self._ended = ended
        self._unread = b"\0"  # stands for the type, which the first message lacks
        self._prepared: dict[bytes, str] = {}
        self._open = Transaction()

    def _messages(self) -> Iterator[tuple[bytes, bytes]]:
        at = 0
        while at + 5 <= len(self._unread):
            end = at + 1 + int.from_bytes(self._unread[at + 1:at + 5], "big")
            if end > len(self._unread):
                break
            yield self._unread[at:at + 1], self._unread[at + 5:end]
            at = end
        self._unread = self._unread[at:]

    def hear(self, data: bytes) -> None:
        self._unread += data
        for kind, body in self._messages():
            if kind == b"P":  # Parse
                name, sql, _ = body.split(b"\0", 2)
                self._prepared[name] = sql.decode()
            elif kind == b"B":  # Bind
                statement = self._prepared.get(body.split(b"\0", 2)[1], "")
                if statement.startswith("BEGIN"):
                    self._open = Transaction()
                self._open.statements.add(statement)
            elif kind == b"S":  # Sync, after which the client waits
                self._open.round_trips += 1
                if self._open.statements & {"COMMIT", "ROLLBACK"}:
                    self._ended.append(self._open)
                    self._open = Transaction()


def spawn(run: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=run, args=arguments, daemon=True).start()


def pump(source: socket.socket, deliver: Callable[[bytes], object]) -> None:
    with suppress(OSError):
        while data := source.recv(CHUNK):
            deliver(data)


def hang_up(*ends: socket.socket) -> None:
    for end in ends:
        with suppress(OSError):
            end.shutdown(socket.SHUT_RDWR)


class Distance:
    """Adds `milliseconds`, which may be changed at any time, to each round trip."""

    def __init__(self, database: Database, milliseconds: float = 0) -> None:
        self.milliseconds = milliseconds
        self.transactions: list[Transaction] = []  # those that have ended; clear() at will
        address = database.address
        self._target = f"{address['host']}/.s.PGSQL.{address.get('port', 5432)}"
        self._door = socket.create_server(("127.0.0.1", 0))
        self.url = (f"{database.url} host=127.0.0.1 port={self._door.getsockname()[1]}"
                    " sslmode=disable gssencmode=disable")

    def __enter__(self) -> "Distance":
        spawn(self._accept)
        return self

    def __exit__(self, *exception: object) -> None:
        """Connections last until one of their ends closes."""
        hang_up(self._door)
        self._door.close()

    def round_trips(self, sql: str) -> list[int]:
        """Those of each transaction that had a statement with `sql` in it."""
        return [each.round_trips for each in list(self.transactions)
                if any(sql in statement for statement in each.statements)]

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                spawn(self._serve, self._door.accept()[0])

    def _serve(self, client: socket.socket) -> None:
        under_way: queue.SimpleQueue[tuple[float, bytes]] = queue.SimpleQueue()
        listener = Listener(self.transactions)

        def send_off(data: bytes) -> None:
            under_way.put((time.monotonic() + self.milliseconds / 1000, data))

        def take_requests() -> None:
            pump(client, send_off)
            send_off(b"")

        def bring_answers() -> None:
            pump(server, client.sendall)
            hang_up(client)

        with client, socket.socket(socket.AF_UNIX) as server, suppress(OSError):
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            server.connect(self._target)
            spawn(take_requests)
            spawn(bring_answers)
            try:
                while (next_up := under_way.get())[1]:
                    time.sleep(max(0, next_up[0] - time.monotonic()))
                    listener.hear(next_up[1])
                    server.sendall(next_up[1])
            finally:
                hang_up(client, server)
