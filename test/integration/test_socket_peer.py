"""Socket Mode on the wire, against python3-websockets."""

import json
import socket
from base64 import b64encode
from contextlib import ExitStack, closing

import pytest

from golf_support import ODD_VALUES
from harness import instant, share_text, wait_until
from harness.peer import Peer, certificate, envelope
from harness.sandbox import START
from harness.server import message_event
from harness.stack import SOCKET

MIB = 1024 * 1024
HELP = {"command": "/wordle", "text": "help", "team_id": "T1", "channel_id": "CWORDLE",
        "user_id": "UALICE"}


@pytest.fixture
def serve(stack):
    """Starts a peer, and a server that Slack's answers send there. Returns the peer."""
    with ExitStack() as cleanup:
        def start(certificate_file=None, url=None, greets=True, **settings):
            peer = cleanup.enter_context(Peer(certificate_file))
            peer.greets = greets
            stack.slack.control("configure", socket_url=url or peer.url)
            proxy = settings.pop("https_proxy", None)
            stack.start_server(**SOCKET, **settings,
                               https_proxy=proxy and proxy.format(port=peer.proxy_port))
            return peer

        yield start


def share(user="UALICE"):
    """Each user's has a ts of its own."""
    return message_event(user, share_text(2011, 4), instant(START) - len(user))


def players(stack):
    return [player for player, in stack.sql("SELECT player FROM shares ORDER BY player")]


def await_trouble(stack, text):
    wait_until(lambda: text in " ".join(stack.server.health()["reasons"]), text)
    assert "ticket" not in stack.server.log()


def test_tls_with_the_certificate_of_ssl_cert_file(stack, serve, tmp_path):
    trusted = certificate(tmp_path, "localhost")
    link = serve(trusted, SSL_CERT_FILE=trusted).link(0)
    assert link.socket.path.startswith("/link/?ticket=")
    assert link.ask("events_api", share()) is None
    assert players(stack) == ["UALICE"]
    assert "standings" in json.dumps(link.ask("slash_commands", HELP))
    link.ping()
    stack.server.stop()
    assert link.await_close() == 1000


@pytest.mark.parametrize("host, trust", [
    ("localhost", "the system"), ("localhost", "another"), ("elsewhere.test", "it")])
def test_a_bad_certificate_is_refused(stack, serve, tmp_path, host, trust):
    shown = certificate(tmp_path, host)
    trusted = {"it": shown, "another": certificate(tmp_path, host), "the system": None}[trust]
    peer = serve(shown, SSL_CERT_FILE=trusted)
    await_trouble(stack, "cert")
    assert peer.links == []


@pytest.mark.concurrent
def test_tls_connections_that_overlap_leak_nothing(stack, serve, tmp_path):
    trusted = certificate(tmp_path, "localhost")
    peer = serve(trusted, SSL_CERT_FILE=trusted)
    peer.link(0).send({"type": "disconnect", "reason": "refresh_requested"})
    assert peer.link(1).ask("slash_commands", HELP)
    assert peer.link(0).await_close() == 1000
    stack.server.stop()  # LeakSanitizer's verdict is the exit status


def test_stopping_amid_a_tls_handshake_leaks_nothing(stack, serve):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        mute.settimeout(30)
        serve(url=f"wss://127.0.0.1:{mute.getsockname()[1]}/")
        with mute.accept()[0] as connection:
            assert connection.recv(1) == b"\x16"  # a handshake record
            stack.server.stop()


@pytest.mark.parametrize("no_proxy, tunnels", [("host,.slack.test", 1), ("a.test, localhost", 0)])
def test_https_proxy_and_no_proxy(stack, serve, tmp_path, no_proxy, tunnels):
    trusted = certificate(tmp_path, "localhost")
    peer = serve(trusted, SSL_CERT_FILE=trusted, https_proxy="http://me:p%40ss@127.0.0.1:{port}/",
                 no_proxy=no_proxy, http_proxy="http://127.0.0.1:1")
    peer.link(0).ask("events_api", share())
    assert len(peer.tunnels) == tunnels
    for head in peer.tunnels:
        assert head.startswith(f"CONNECT localhost:{peer.port} ")
        assert b64encode(b"me:p@ss").decode() in head


@pytest.mark.parametrize("url, proxy, trouble", [
    ("http://127.0.0.1:1/", None, "not a WebSocket's"),
    ("ws://0.0.0.0:1/", None, "not wss://"),
    ("ws://127.0.0.1:1/", None, "cannot connect"),
    ("wss://localhost:1/", "socks5://127.0.0.1:1", "https_proxy is not"),
    ("wss://localhost:1/", f"me:{'x' * 99}@127.0.0.1:1", "too long"),
])
def test_an_address_that_cannot_be_used_is_named(stack, serve, url, proxy, trouble):
    serve(url=url, https_proxy=proxy)
    await_trouble(stack, trouble)


def test_fragments_and_large_messages(stack, serve):
    link = serve().link(0)
    sent = envelope("events_api", share())
    text = json.dumps(sent)
    link.send(["", *(text[at:at + 7] for at in range(0, len(text), 7)), ""])
    link.answer_to(sent)

    largest = envelope("events_api", share("UBOB"))
    link.send(json.dumps(largest).ljust(MIB))
    link.answer_to(largest)
    assert players(stack) == ["UALICE", "UBOB"]


@pytest.mark.parametrize("same", ["envelope_id", "trigger_id"])
def test_a_command_that_comes_twice_runs_once_on_any_replica(stack, serve, same):
    peer = serve()
    stack.start_server(**SOCKET)
    for text in ("room new", "room start"):
        peer.link(0).ask("slash_commands", {**HELP, "text": text})
    end = {**HELP, "text": "room end", **({same: "7.7"} if same == "trigger_id" else {})}
    first = envelope("slash_commands", end)
    again = first if same == "envelope_id" else envelope("slash_commands", end)
    for link, sent in ((peer.link(0), first), (peer.link(1), again)):
        link.send(sent)
        link.answer_to(sent)
        assert stack.sql("SELECT state FROM rooms") == [("finished",)]
    peer.link(1).ask("slash_commands", {**HELP, "text": "room end"})
    assert stack.sql("SELECT state FROM rooms") == [("closed",)]


def test_an_odd_value_does_not_cost_a_share(stack, serve):
    link = serve().link(0)
    for number, odd in enumerate(ODD_VALUES.values()):
        sent = envelope("events_api", share(f"U{number}"))
        event = sent["payload"]["event"]
        event.update(ts=f"{event['ts'][:-1]}{number}", metadata="ODD")
        link.send(json.dumps(sent).replace('"ODD"', odd))
        link.answer_to(sent)
    assert len(players(stack)) == len(ODD_VALUES)


def test_bad_messages_cost_neither_the_connection_nor_the_next_one(stack, serve):
    link = serve().link(0)
    oversized = json.dumps(envelope("events_api", share("UBOB"))).ljust(MIB + 1)
    dropped = [oversized, [oversized[:MIB], oversized[MIB:]] * 3, "", "secret chat", b"\xff", "[]",
               '{"a":' * 5000, '{"a":[' + "{}," * 300_000 + "{}]}"]
    for message in [*dropped, {}, {"type": "news"}, {"type": "events_api", "envelope_id": 7}]:
        link.send(message)
    # Sending these again would not help.
    for kind in ("events_api", "slash_commands", "interactive", "news"):
        assert link.ask(kind, "secret chat") is None
    link.ask("events_api", share())
    assert (players(stack), len(link.acknowledged), len(link.peer.links)) == (["UALICE"], 5, 1)
    log = stack.server.log()
    assert log.count("dropped a message") == len(dropped) and "secret chat" not in log
    assert all(why in log for why in ("larger than 1 MiB", "not a JSON object", "too many values"))
    assert 'requests_total{route="socket",status="413"} 2\n' in stack.server.metrics()


@pytest.mark.concurrent
@pytest.mark.parametrize("reason", ["warning", "refresh_requested"])
def test_the_next_connection_opens_before_the_last_closes(stack, serve, reason):
    peer = serve()
    last = peer.link(0)
    peer.greets = False
    last.send({"type": "disconnect", "reason": reason})
    following = peer.link(1)
    assert following.socket.path != last.socket.path
    last.ask("events_api", share())
    following.greet()
    assert last.await_close() == 1000
    assert following.ask("slash_commands", HELP)
    assert "socket: down" not in stack.server.log()


@pytest.mark.concurrent
@pytest.mark.parametrize("end, trouble", [
    (lambda link: link.send({"type": "disconnect", "reason": "link_disabled"}), "switched off"),
    (lambda link: link.send({"type": "disconnect", "reason": "too_many_websockets"}), "too many"),
    (lambda link: link.peer.run(link.socket.close(1001)), "closed"),
    (lambda link: link.on_transport("abort"), "broke"),
    (lambda link: link.on_transport("pause_reading"), "fell silent"),
], ids=["link_disabled", "too_many_websockets", "close", "reset", "silence"])
def test_a_lost_connection_is_reported_and_replaced(stack, serve, end, trouble):
    peer = serve(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1)
    peer.link(0).ask("slash_commands", HELP)
    peer.greets = False
    end(peer.link(0))
    await_trouble(stack, trouble)
    peer.link(1).greet()
    peer.link(1).ask("events_api", share())
    assert stack.server.health()["socket"] == "connected"


@pytest.mark.slow
def test_a_connection_that_answers_pings_but_has_no_hello_is_given_up(stack, serve):
    peer = serve(greets=False, WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1)
    await_trouble(stack, "did not say hello")
    assert peer.link(0).await_close() == 1000


@pytest.mark.concurrent
def test_a_share_is_acknowledged_after_its_commit_even_when_stopping(stack, serve):
    link = serve().link(0)
    link.ask("events_api", share())
    sent = envelope("events_api", share("UBOB"))
    with closing(stack.database.connect()) as holder:
        holder.cursor().execute("SELECT FROM channels FOR UPDATE")
        link.send(sent)
        wait_until(lambda: 'route="socket",status="503"} 1' in stack.server.metrics(), "a refusal")
        link.ask("news", None)
        assert sent["envelope_id"] not in link.acknowledged

        link.send(sent)
        link.ask("news", None)
        stack.server.process.terminate()
        wait_until(lambda: "stopping" in stack.server.log(), "the server to begin stopping")
    link.answer_to(sent)
    assert (link.await_close(), players(stack)) == (1000, ["UALICE", "UBOB"])
