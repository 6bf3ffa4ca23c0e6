"""Slack's end of Socket Mode, played by python3-websockets: a peer that this project did not write.

    with Peer() as peer:
        stack.slack.control("configure", socket_url=peer.url)
        stack.start_server(**SOCKET)
        assert peer.link(0).ask("events_api", event) is None
"""

import asyncio
import itertools
import json
import ssl
import subprocess
import threading
from collections.abc import Awaitable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from websockets.exceptions import ConnectionClosed
from websockets.legacy.server import serve  # the one interface that Debian 12 and 13 both have

from .process import wait_until

T = TypeVar("T")
IDS = itertools.count(1)


def certificate(directory: Path, host: str) -> Path:
    """A self-signed certificate for `host`, followed by its key."""
    path = directory / f"{host}-{next(IDS)}.pem"
    path.write_bytes(subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
         "-nodes", "-keyout", "-", "-subj", f"/CN={host}", "-addext", f"subjectAltName=DNS:{host}"],
        check=True, capture_output=True).stdout)
    return path


def envelope(kind: str, payload: Any) -> dict[str, Any]:
    """The type comes after the payload, as it does from Slack."""
    return {"envelope_id": f"envelope-{next(IDS)}", "payload": payload, "type": kind,
            "accepts_response_payload": kind != "events_api"}


class Link:
    """One connection from the server."""

    def __init__(self, peer: "Peer", socket: Any) -> None:
        self.peer = peer
        self.socket = socket
        self.acknowledged: dict[str, dict[str, Any]] = {}

    def send(self, message: dict[str, Any] | str | bytes | Iterable[str]) -> None:
        """A list of strings goes as the fragments of one message."""
        self.peer.run(self.socket.send(json.dumps(message) if isinstance(message, dict)
                                       else message))

    def answer_to(self, sent: dict[str, Any]) -> Any:
        """Waits for the acknowledgement, and returns its payload or None."""
        return wait_until(lambda: self.acknowledged.get(sent["envelope_id"]),
                          "an acknowledgement").get("payload")

    def ask(self, kind: str, payload: Any) -> Any:
        sent = envelope(kind, payload)
        self.send(sent)
        return self.answer_to(sent)

    def ping(self) -> None:
        """Waits for the pong."""
        pong = self.peer.run(self.socket.ping())
        wait_until(pong.done, "a pong")

    def greet(self) -> None:
        self.send({"type": "hello"})

    def on_transport(self, method: str) -> None:
        """abort, or pause_reading: then no ping is answered."""
        self.peer.loop.call_soon_threadsafe(getattr(self.socket.transport, method))

    def await_close(self) -> int:
        return int(wait_until(lambda: self.socket.close_code, "the connection to close"))


class Peer:
    """Greets each connection while `greets` is set. It is also a proxy, to itself alone."""

    def __init__(self, certificate_file: Path | None = None) -> None:
        self.greets = True
        self.links: list[Link] = []
        self.tunnels: list[str] = []  # the head of each request to the proxy
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever)
        self._tls = None
        if certificate_file:
            self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            self._tls.load_cert_chain(certificate_file)

    def __enter__(self) -> "Peer":
        self._thread.start()
        self.port, self.proxy_port = self.run(self._listen())
        self.url = f"{'wss://localhost' if self._tls else 'ws://127.0.0.1'}:{self.port}/link/"
        return self

    def __exit__(self, *exception: object) -> None:
        self.run(self._close())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()

    def run(self, work: Awaitable[T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(20)

    def link(self, index: int) -> Link:
        return wait_until(lambda: self.links[index:], f"connection {index}")[0]

    async def _listen(self) -> list[int]:
        peer = await serve(self._serve, "127.0.0.1", 0, ssl=self._tls, ping_interval=None)
        # asyncio's own server stops listening at once. The wrapper leaves that to a task.
        self._servers = [peer.server, await asyncio.start_server(self._tunnel, "127.0.0.1", 0)]
        return [server.sockets[0].getsockname()[1] for server in self._servers]

    async def _close(self) -> None:
        for server in self._servers:
            server.close()
        for link in self.links:
            link.socket.transport.abort()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _serve(self, socket: Any) -> None:
        link = Link(self, socket)
        if self.greets:
            await socket.send('{"type": "hello"}')
        self.links.append(link)
        with suppress(ConnectionClosed):
            async for text in socket:
                message = json.loads(text)
                link.acknowledged[message["envelope_id"]] = message

    async def _tunnel(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        async def copy(source: asyncio.StreamReader, sink: asyncio.StreamWriter) -> None:
            with suppress(ConnectionError):
                while data := await source.read(65536):
                    sink.write(data)
            sink.close()

        self.tunnels.append((await reader.readuntil(b"\r\n\r\n")).decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
        await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))
