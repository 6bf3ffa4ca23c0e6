"""What the client sends and logs, and how it connects."""

import json
import ssl
import subprocess
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from delivery_support import HASTY, POST, hurry, key_of, methods, reply_key, wait_for_waiting
from harness import puzzle_of, share_text, wait_until
from harness.peer import certificate
from harness.server import message_event

NOTE = "chat.postEphemeral"


class Agreeable(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.server.calls.append((self.path, self.connection.selected_alpn_protocol()))
        answer = b'{"ok": true, "ts": "1.000000"}'
        self.send_response(200)
        self.send_header("Content-Length", len(answer))
        self.end_headers()
        self.wfile.write(answer)


@pytest.fixture
def stand_in(tmp_path):
    """A Web API on loopback, over TLS, that would rather speak HTTP/2."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Agreeable) as server:
        server.calls = []
        server.certificate = certificate(tmp_path, "slack.test")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(server.certificate)
        context.set_alpn_protocols(["h2", "http/1.1"])
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("dns", [{"HANGS": 2}, {"SECONDS": 2}], ids=["hangs", "outlasts calls"])
def test_a_slow_look_up_silences_nothing_and_all_use_http_1(stand_in, stack, tmp_path, dns):
    resolver = tmp_path / "slow_resolver.so"
    subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", resolver,
                    Path(__file__).with_name("slow_resolver.c")], check=True)
    server = stack.start_server(
        **HASTY, **dns, SLACK_API_URL=f"https://slack.test:{stand_in.server_port}/",
        SSL_CERT_FILE=stand_in.certificate, WORDLE_GOLF_CLOCK_FILE=None, LD_PRELOAD=resolver,
        ASAN_OPTIONS="verify_asan_link_order=0")
    now = int(time.time())
    for ago, user in enumerate(["UALICE", "UBOB"]):
        share = message_event(user, share_text(puzzle_of(now - ago), 4), now - ago)
        assert server.signed(share).status == 200
        wait_until(lambda: "the DNS look-up timed out" in server.log(), "the timeout")
    hurry(stack)
    # A call whose look-up ends just before its time is up can time out, and so be made again.
    paths, protocols = zip(*stand_in.calls)
    assert paths.count(f"/{POST}") >= 2 and paths.count("/users.info") >= 2
    assert set(protocols) == {"http/1.1"}


@pytest.mark.parametrize("error", ["invalid_blocks", "msg_blocks_too_long", "msg_too_long"])
def test_a_message_whose_layout_is_refused_goes_out_as_text(app, slack, error):
    remark = "[ERROR] cannot use 'private words' [json-pointer:/blocks/0/text]"
    for method in (POST, NOTE):
        slack.fault(method, "error", error=error, response_metadata={"messages": [remark]})
    sent = slack.share("alice", 4)
    slack.share("alice", 2)
    slack.share("bob", 3)
    slack.settle()
    plain, following = slack.posts()
    assert key_of(plain) == reply_key(sent) and "<@UALICE> shot 4" in plain["text"]
    assert "blocks" not in plain and "blocks" in following
    [note] = slack.ephemerals()
    assert "blocks" not in note and note["text"]
    assert f"{POST}: {error} at /blocks/0/text\n" in app.server.log()
    assert "private words" not in app.server.log()


def test_standings_that_an_older_release_queued_as_plain_text_still_go_out(app, slack):
    """Slack takes their line breaks; the sandbox does not, so here they pass as text alone."""
    slack.fault(POST, "429", retry_after=600)
    slack.share("alice", 4)
    wait_for_waiting(app, "posts")
    rows = "1. alice · 4\n2. bob · 5"
    page = {"text": rows, "metadata": {"event_type": "standings", "event_payload": {"key": "old"}},
            "blocks": [{"type": "section", "text": {"type": "plain_text", "text": rows}}]}
    app.sql("UPDATE outbox SET payload = %s WHERE kind = 'post'", json.dumps({"pages": [page]}))
    hurry(app)
    assert [post["text"] for post in slack.posts()] == [rows]


def test_the_answer_to_a_button_goes_out_as_text_too(app, slack):
    slack.command("alice", "forget-me")
    slack.fault("response_url", "429", retry_after=600)
    slack.press("alice", "forget_cancel")
    wait_for_waiting(app, "response:UALICE", "")
    app.sql("""UPDATE outbox SET payload = jsonb_set(payload::jsonb, '{args,blocks}', '[{}]')""")
    hurry(app)
    assert [call["outcome"] for call in slack.calls(method="response_url")] == [
        "429", "invalid_blocks", "ok"]


def test_text_that_is_too_long_is_cut_between_words_and_warnings_are_logged(app, slack):
    slack.fault(POST, "429", retry_after=600)
    slack.share("alice", 4)
    wait_for_waiting(app, "posts")
    page = {"text": "<@UBOB> é " * 500, "metadata": {"event_type": "not one"}}
    app.sql("UPDATE outbox SET payload = %s WHERE lane = 'posts'", json.dumps({"pages": [page]}))
    hurry(app)
    assert methods(slack) == [POST] * 3
    assert set(slack.posts()[0]["text"].split()) == {"<@UBOB>", "é", "…"}
    assert f"{POST}: Slack warns of invalid_metadata_format" in app.server.log()


def test_the_sandbox_refuses_an_argument_that_a_method_does_not_have(sandbox):
    note = {"channel": "CWORDLE", "user": "UALICE", "text": "Hello"}
    assert sandbox.api(NOTE, **note).json()["ok"]
    refusal = sandbox.api(NOTE, **note, unfurl_links=False).json()
    assert refusal["error"] == "invalid_arguments"
    assert refusal["response_metadata"]["messages"] == ["unfurl_links"]
