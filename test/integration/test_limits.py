"""The limits of docs/limits.md, from both sides of each, and what the log must not hold."""

import http.client
import json
import re
import select
import socket
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlencode

import pytest
from harness import ROOT, share_text, wait_until
from harness.sandbox import BOT_TOKEN, CRON_SECRET, SIGNING_SECRET
from harness.server import FORM, signature_headers

MIB = 1024 * 1024
CLIENTS_MAX = 512
POST = b"POST /slack/events HTTP/1.1\r\nHost: golf\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n"


def connect(server, first_bytes=b""):
    client = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    client.sendall(first_bytes)
    return client


def status_of(client):
    answer = http.client.HTTPResponse(client)
    answer.begin()
    answer.read()
    return answer.status


def exchange(server, sent):
    with connect(server, sent) as client:
        return status_of(client)


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


def readable(clients):
    poller = select.poll()
    for client in clients:
        poller.register(client, select.POLLIN)
    return len(poller.poll(0))


def challenge(padding="0", size=0):
    return f'{{"type":"url_verification","challenge":"c","padding":{padding}}}'.ljust(size).encode()


def test_sizes(app):
    server = app.server
    for size, status in ((MIB, 200), (MIB + 1, 413)):
        body = challenge(size=size)
        assert server.signed(body).status == status
        headers = "".join(f"{name}: {value}\r\n" for name, value in signature_headers(body).items())
        assert exchange(server, CHUNKED + headers.encode() + b"\r\n" + chunk(body[:9]) +
                        chunk(body[9:]) + chunk(b"")) == status
    assert server.signed(challenge(size=8 * MIB)).json() == {
        "error": "the body is larger than 1 MiB"}

    # The refusal does not wait for a body that never comes, or never ends.
    for expect in (b"", b"Expect: 100-continue\r\n"):
        assert exchange(server, POST + expect + b"Content-Length: 1048577\r\n\r\n") == 413
    assert exchange(server, CHUNKED + b"\r\n" + chunk(b" " * (MIB + 1))) == 413

    assert server.request("/live", headers={"X-Padding": "x" * 8000}).status == 200
    assert server.request("/live", headers={"X-Padding": "x" * 17000}).status == 431

    assert server.signed(challenge("[" * 63 + "]" * 63)).status == 200
    assert server.signed(challenge(json.dumps('\\"' + "[" * 100))).status == 200
    assert server.signed(challenge(json.dumps([{}] * 10000))).status == 200
    assert server.signed(challenge("[" * 200000 + "]" * 200000)).status == 200
    for padding, reason in (("[" * 5000, "the body is not a JSON object"),
                            ("[" * 500000, "the JSON has too many values"),
                            (json.dumps([{}] * 200000), "the JSON has too many values")):
        answer = server.signed(challenge(padding))
        assert (answer.status, answer.json()["error"]) == (400, reason)

    for count, status in ((64, 200), (65, 400)):
        fields = {"type": "unknown", **{f"field{number}": "" for number in range(count - 1)}}
        assert server.signed_form(urlencode(fields)).status == status


@pytest.mark.concurrent
def test_a_crowd_of_clients_does_not_keep_slack_out(app, slack):
    with ExitStack() as open_clients:
        unfinished = POST + b"Content-Length: 1048576\r\n\r\n" + b" " * (MIB - 1)
        large = [open_clients.enter_context(connect(app.server, unfinished)) for _ in range(20)]
        wait_until(lambda: readable(large) >= 4, "refusals of all but 16 MiB")
        assert status_of(next(client for client in large if readable([client]))) == 503
        assert slack.share("alice", 4)["status"] == 200

    with ExitStack() as open_clients:
        slow = [open_clients.enter_context(connect(app.server, POST))
                for _ in range(CLIENTS_MAX + 100)]
        assert slack.share("bob", 3)["status"] == 200
        wait_until(lambda: readable(slow) >= 100, "the excess to be cut off", 5)
        assert not readable(slow[-50:])


@pytest.mark.slow
def test_slow_clients_are_cut_off_and_idle_ones_kept(app):
    def keeps_sending(client, data):
        with suppress(ConnectionError):
            client.sendall(data)
            return True
        return False

    with connect(app.server) as silent, \
            connect(app.server, POST + b"X-Slow: ") as slow_headers, \
            connect(app.server, POST + b"Content-Length: 99999\r\n\r\n") as slow_body, \
            connect(app.server, CHUNKED + b"\r\n" + chunk(b" " * 2 * MIB)) as endless, \
            connect(app.server, b"GET /live HTTP/1.1\r\nHost: golf\r\n\r\n") as idle:
        assert status_of(idle) == 200
        senders = [(slow_headers, b"x"), (slow_body, b" "), (endless, chunk(b" "))]
        wait_until(lambda: not any([keeps_sending(*sender) for sender in senders]), "cuts", 25)
        assert silent.recv(1) == b""
        assert not select.select([idle], [], [], 55)[0]  # past the minute of most load balancers


@pytest.mark.parametrize("fault, fields, logged", [
    ("oversized", {"bytes": 4 * MIB}, "an answer that was too large"),
    pytest.param("accept_delay", {"seconds": 600}, "Timeout", marks=pytest.mark.slow),
])
def test_an_answer_of_slacks_is_not_awaited_past_its_limit(stack, fault, fields, logged):
    server = stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1 if "seconds" in fields else 10)
    stack.slack.fault("chat.postMessage", fault, **fields)
    stack.slack.share("alice", 4)
    wait_until(lambda: f"chat.postMessage: {logged}" in server.log(), "the call to be dropped")
    assert len(stack.slack.posts()) == 1


@pytest.mark.slow
def test_postgres_ends_a_query_that_runs_too_long(app, slack):
    app.sql("""
        CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_sleep(600); RETURN NEW; END';
        CREATE TRIGGER dawdle BEFORE INSERT ON shares FOR EACH ROW EXECUTE FUNCTION dawdle()""")
    sent = slack.share("alice", 4)
    assert sent["status"] == 503
    app.sql("SET lock_timeout = '20s'; DROP TRIGGER dawdle ON shares")
    assert slack.deliver(sent)["status"] == 200


def test_no_secret_or_chat_text_reaches_a_log(stack):
    private = "xyzzy"
    server = stack.start_server(DATABASE_URL=f"{stack.database.url} password={private}")
    slack = stack.slack
    slack.fault("chat.postEphemeral", "error", error=f"Echo of {private}")
    slack.say("alice", private)
    slack.share("alice", 4, delivery="never")
    for score in (3, 2):
        slack.say("bob", f"{private}\n{share_text(2011, score)}")
    command = slack.command("bob", private)
    slack.midnight()
    server.signed(f'{{"type": {private}}}')
    server.signed(f"payload={private}&text=%{private}", FORM)
    server.signed({"text": private}, secret=private)
    server.request(f"/{private}?{private}")
    server.request(f"/cron/tick?secret={private}", headers={"Authorization": f"Bearer {private}"})
    # Postgres quotes the value that it refuses.
    stack.sql(f"ALTER TABLE shares ADD CHECK ((player || '{private}')::int > 0) NOT VALID")
    assert slack.share("carol", 4)["status"] == 503
    server.stop()

    log = server.log()
    assert all(event in log for event in ("gave up", "took in", "refused a request", "22P02"))
    for url in (f"postgresql://golf:p@{private}@%2Fnowhere/golf", f"postgres://:{private}/@/golf",
                f"postgresql://golf:{private}%zz@/golf", f"host=/nowhere {private}",
                f"host=/nowhere password={private}"):
        refusal = stack.run("migrate", DATABASE_URL=url)
        assert refusal.returncode == 1
        log += refusal.stdout + refusal.stderr
    hook = re.search(r"response_url=[^&]*%2F([^&%]+)", command["form"])[1]
    for secret in (private, SIGNING_SECRET, CRON_SECRET, BOT_TOKEN, hook, "_square"):
        assert secret not in log


@pytest.mark.slow
def test_memory_stays_flat_past_the_limits(stack):
    """On the release build, since sanitizers hold on to freed memory. `pytest -s` shows figures."""
    stack.program = ROOT / "build/wordle-golf"
    server = stack.start_server()
    unfinished = POST + b"Content-Length: 1048576\r\n\r\n" + b" " * (MIB - 1)
    descriptors = Path(f"/proc/{server.pid}/fd")

    def peak_mib():
        status = Path(f"/proc/{server.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024

    def overstep(wave):
        for _ in range(10):
            assert server.signed(challenge(size=8 * MIB)).status == 413
            assert exchange(server, CHUNKED + b"\r\n" + chunk(b" " * 8 * MIB)) == 413
            assert server.signed(challenge(json.dumps([{}] * 200000))).status == 400
            assert server.signed(challenge("[" * 500000)).status == 400
        with ExitStack() as open_clients:
            for first_bytes in [unfinished] * 100 + [POST] * 700:
                open_clients.enter_context(connect(server, first_bytes))
        wait_until(lambda: len(list(descriptors.iterdir())) < 50, "the clients to be let go")
        channel = stack.slack.add_channel(f"wave{wave}")
        stack.slack.fault("chat.postMessage", "oversized", bytes=64 * MIB, channel=channel)
        stack.slack.share("alice", 4, channel=channel)
        wait_until(lambda: server.log().count("too large") > wave, "the reply to be dropped")
        return peak_mib()

    idle = peak_mib()
    peaks = [overstep(wave) for wave in range(10)]
    print(f"\npeak MiB: {idle:.1f} idle, then", *(f"{peak:.1f}" for peak in peaks))
    assert peaks[-1] - idle < 48
    assert peaks[-1] - peaks[4] < 4
