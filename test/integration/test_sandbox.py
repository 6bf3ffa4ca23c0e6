"""The sandbox is as strict as Slack's documentation, checked without the server."""

import base64
import http.client
import json
import os
import pty
import re
import select
import subprocess
import termios
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from harness import SandboxError, instant, request, wait_until
from harness.sandbox import CLIENT_ID, CLIENT_SECRET, PROGRAM
from harness.server import signature_headers


class Recorder(BaseHTTPRequestHandler):
    """Takes the server's place: keeps what is signed correctly, and gives the set answer."""

    def answer(self, status, body):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(body.encode())

    def do_GET(self):
        if self.path == "/cron/tick":
            self.server.on_tick()
        self.answer(200, '{"pending": 0, "remaining": 0}')

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        signed = signature_headers(body, timestamp=self.headers["X-Slack-Request-Timestamp"])
        if self.headers["X-Slack-Signature"] != signed["X-Slack-Signature"]:
            return self.answer(401, "")
        fields = json.loads(body) if body[:1] == b"{" else dict(parse_qsl(body.decode()))
        self.server.received.append(json.loads(fields.get("payload", "null")) or fields)
        self.server.retry = self.headers["X-Slack-Retry-Num"]
        self.answer(200, self.server.reply)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def recorder(sandbox):
    with ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as server:
        server.received, server.reply, server.on_tick = [], "", lambda: None
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        sandbox.control("configure", servers=[f"http://127.0.0.1:{server.server_port}"])
        yield server
        server.shutdown()


def plain(text):
    return {"type": "plain_text", "text": text}


def section(text):
    return {"type": "section", "text": {"type": "mrkdwn", "text": text}}


def buttons(*labels):
    return {"type": "actions", "elements": [
        {"type": "button", "text": plain(label), "action_id": label.lower()} for label in labels]}


MODAL = {"type": "modal", "title": plain("Guess"), "submit": plain("Go"), "blocks": [
    {"type": "input", "block_id": "word", "label": plain("Word"),
     "element": {"type": "plain_text_input", "action_id": "text"}}]}


def post(sandbox, **arguments):
    return sandbox.api("chat.postMessage", **{"channel": "CWORDLE", "text": "hi", **arguments})


def history(sandbox, **arguments):
    return sandbox.api("conversations.history", form=True, channel="CWORDLE", **arguments).json()


def test_content_limits(sandbox):
    for blocks in ([section("")], [section("é" * 3001)], [section("a")] * 51, [{"type": "what"}],
                   [buttons("Same", "Same")], [buttons("a" * 76)], [{"type": "section"}],
                   [{"type": "header", "text": section("a")["text"]}],
                   [{"type": "context", "elements": [plain("a")] * 11}]):
        assert post(sandbox, blocks=blocks).json()["error"] == "invalid_blocks", blocks
    assert post(sandbox, text="").json()["error"] == "no_text"
    assert post(sandbox, text="a" * 4001).json()["error"] == "msg_too_long"
    assert sandbox.activity() == []
    assert post(sandbox, blocks=[section("é" * 3000)] * 4 + [{"type": "divider"}] * 30).json()["ok"]


def test_what_slack_would_draw_badly_is_refused(sandbox):
    def rich(text):
        return {"type": "rich_text", "elements": [
            {"type": "rich_text_section", "elements": [{"type": "text", "text": text}]}]}

    def error(**arguments):
        return post(sandbox, **arguments).json().get("error")

    tall = section("a\n" * 6)
    for block in ({"type": "section", "text": plain("a\nb")}, tall, section("🟨" * 143),
                  {"type": "context", "elements": [plain("a\nb")]}, rich(""), rich(":pizza:"),
                  {"type": "section", "text": plain(":pizza:") | {"emoji": False}}):
        assert error(blocks=[block]) == "invalid_blocks", block
    assert error(text="🟨" * 191) == "msg_too_long"
    assert error(blocks=[section("🟨" * 142)] * 5) == "msg_blocks_too_long"
    assert error(blocks=[tall | {"expand": True}, section("🟨" * 142), rich("a\nb")]) is None


def test_encodings_tokens_and_scopes(sandbox):
    def user(**options):
        return sandbox.api("users.info", **{"form": True, "user": "UZED", **options}).json()

    sandbox.add_user("zed")
    assert user()["user"]["profile"]["display_name"] == "zed"
    assert user(form=False)["error"] == "invalid_arguments"
    assert user(token="xoxb-other")["error"] == "invalid_auth"
    assert user(token=sandbox.add_team("T2")["token"])["error"] == "user_not_found"
    sandbox.add_team("T1", scopes="chat:write")
    assert user()["error"] == "missing_scope"
    assert sandbox.api("auth.test").headers["x-oauth-scopes"] == "chat:write"
    sandbox.control("revoke")
    assert user()["error"] == "token_revoked"


def test_channel_life(sandbox):
    for action, error in (("kick", "not_in_channel"), ("invite", None), ("archive", "is_archived"),
                          ("unarchive", None), ("change_channel_id", "channel_not_found")):
        sandbox.control(action, new_id="CNEW")
        assert post(sandbox).json().get("error") == error
    assert post(sandbox, channel="CNEW").json()["ok"]
    assert post(sandbox, channel="UBOB").json()["ok"]
    assert sandbox.activity(kind="dm")[0]["to"] == "UBOB"


def test_history_pages_newest_first(sandbox):
    stamps = [f"{1700000000 + second}.000100" for second in range(40)]
    for ts in stamps[1::2] + stamps[::2]:
        sandbox.say("alice", "hi", ts=ts, delivery="never")
    sandbox.cap_pages(15)
    pages, cursor = [], ""
    while cursor is not None:
        page = history(sandbox, oldest=stamps[0], latest=stamps[-1], limit=200, cursor=cursor)
        pages.append([message["ts"] for message in page["messages"]])
        cursor = page.get("response_metadata", {}).get("next_cursor")
    assert [len(page) for page in pages] == [15, 15, 8]
    assert sum(pages, []) == stamps[-2:0:-1]
    assert history(sandbox, cursor="nonsense")["error"] == "invalid_cursor"


def test_threads_edits_and_tombstones(sandbox, recorder):
    parent = sandbox.say("alice", "one")["ts"]
    reply = sandbox.say("bob", "two", thread_ts=parent)["ts"]
    sandbox.edit(reply, "three")
    sandbox.delete(parent)
    [shown] = history(sandbox)["messages"]
    assert (shown["subtype"], shown["reply_count"]) == ("tombstone", 1)
    thread = sandbox.api("conversations.replies", form=True, channel="CWORDLE", ts=parent).json()
    assert [(message["ts"], "edited" in message) for message in thread["messages"]] == [
        (parent, False), (reply, True)]
    sandbox.delete(reply)
    assert [body["event"].get("subtype") for body in recorder.received] == [
        None, None, "message_changed", "message_changed", "message_deleted"]


def test_metadata_is_shown_only_on_request_and_posts_come_back(sandbox, recorder):
    metadata = {"event_type": "hole_scored", "event_payload": {"key": "k"}}
    post(sandbox, metadata=metadata)
    assert history(sandbox)["messages"][0]["metadata"] == {"event_type": "hole_scored"}
    assert history(sandbox, include_all_metadata="true")["messages"][0]["metadata"] == metadata
    assert wait_until(lambda: recorder.received)[0]["event"]["user"] == "UBOT"


def test_held_events_are_signed_and_repeats_are_marked(sandbox, recorder):
    sent = sandbox.share("alice", 4, delivery="held")
    assert recorder.received == []
    assert (sandbox.deliver(sent)["status"], recorder.retry) == (200, None)
    assert (sandbox.deliver(sent)["status"], recorder.retry) == (200, "1")
    assert recorder.received[0] == recorder.received[1]


def test_the_clock_survives_a_restart(sandbox):
    sandbox.set_clock("2031-03-04 12:00")
    sandbox.stop()
    sandbox.start()
    assert float(sandbox.say("alice", "hi")["ts"]) >= instant("2031-03-04 12:00")


def test_faults(sandbox):
    sandbox.fault("chat.postMessage", "429", retry_after=7)
    for kind in ("500", "accept_500", "garbage", "oversized", "accept_drop"):
        sandbox.fault("chat.postMessage", kind)
    assert post(sandbox).headers["Retry-After"] == "7"
    assert (post(sandbox).status, len(sandbox.posts())) == (500, 0)
    assert (post(sandbox).status, len(sandbox.posts())) == (500, 1)
    assert post(sandbox).text.startswith("<html>")
    assert len(post(sandbox).body) > 16 << 20
    with pytest.raises(http.client.RemoteDisconnected):
        post(sandbox)
    assert len(sandbox.posts()) == 4
    assert post(sandbox).json()["ok"]


def test_a_seed_decides_which_calls_fail(sandbox):
    runs = []
    for _ in range(2):
        sandbox.clear_faults()
        sandbox.fault("auth.test", "500", probability=0.5, seed=7)
        runs.append([sandbox.api("auth.test").status for _ in range(20)])
    assert runs[0] == runs[1] and set(runs[0]) == {200, 500}


def test_a_delayed_call_stalls_neither_others_nor_the_exit(sandbox):
    sandbox.fault("chat.postMessage", "delay", seconds=600)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(post, sandbox)
        wait_until(sandbox.calls)
        assert post(sandbox).json()["ok"] and not slow.done()
        sandbox.stop()


def test_a_response_url_works_five_times_and_replaces_a_buttons_message(sandbox, recorder):
    recorder.reply = json.dumps({"text": "pick", "blocks": [buttons("Show")]})
    sandbox.command("alice", "stats all")
    assert recorder.received[0]["text"] == "stats all"
    with pytest.raises(SandboxError, match="no such button"):
        sandbox.press("bob", "Show")
    sandbox.press("alice", "Show")
    url = recorder.received[1]["response_url"]
    assert [request(url, '{"text": "done"}').status for _ in range(6)] == [200] * 5 + [404]
    with pytest.raises(SandboxError, match="no such button"):
        sandbox.press("alice", "Show")
    recorder.reply = json.dumps({"blocks": [section("")]})
    with pytest.raises(SandboxError, match="invalid_blocks"):
        sandbox.command("alice", "")


def test_a_trigger_opens_one_modal(sandbox, recorder):
    sandbox.command("alice", "")
    opening = {"trigger_id": recorder.received[0]["trigger_id"], "view": MODAL}
    assert sandbox.api("views.open", **opening).json()["ok"]
    assert sandbox.api("views.open", **opening).json()["error"] == "exchanged_trigger_id"
    recorder.reply = '{"response_action": "errors", "errors": {"word": "Not a word"}}'
    sandbox.submit("alice", "xxxxx")
    assert recorder.received[1]["view"]["state"]["values"]["word"]["text"]["value"] == "xxxxx"
    recorder.reply = ""
    sandbox.submit("alice", "crane")
    assert [entry["kind"] for entry in sandbox.activity()] == ["view", "view_errors", "view_closed"]


def test_upload(sandbox):
    begun = sandbox.api("files.getUploadURLExternal", form=True, filename="a.png", length=3).json()
    completion = {"files": [{"id": begun["file_id"]}], "channel_id": "CWORDLE"}
    assert request(begun["upload_url"], b"\0\1").status == 400
    assert not sandbox.api("files.completeUploadExternal", **completion).json()["ok"]
    assert request(begun["upload_url"], b"\0\1\2").status == 200
    assert sandbox.api("files.completeUploadExternal", **completion).json()["ok"]
    assert base64.b64decode(sandbox.activity(kind="upload")[0]["base64"]) == b"\0\1\2"


def test_oauth(sandbox):
    back = "https://example.com/slack/oauth_redirect"
    page = request(f"{sandbox.url}/oauth/v2/authorize?" + urlencode(
        {"client_id": CLIENT_ID, "scope": "chat:write", "state": "s", "redirect_uri": back}))
    asked = re.search(r'name=request value="(\w+)"', page.text)[1]

    def choose(choice):
        answer = request(f"{sandbox.url}/oauth/v2/choice?request={asked}&team=T9&choice={choice}")
        return dict(parse_qsl(urlsplit(answer.headers["Location"]).query))

    def exchange(**changes):
        return sandbox.api("oauth.v2.access", form=True, **{
            "code": code, "client_id": CLIENT_ID, "client_secret": CLIENT_SECRET,
            "redirect_uri": back, **changes}).json()

    assert choose("cancel") == {"error": "access_denied", "state": "s"}
    code = choose("allow")["code"]
    assert exchange(client_secret="wrong")["error"] == "bad_client_secret"
    assert exchange(redirect_uri=back + "/")["error"] == "bad_redirect_uri"
    assert sandbox.api("auth.test", token=exchange()["access_token"]).json()["team_id"] == "T9"
    assert exchange()["error"] == "invalid_code"


def test_chat_transcript(sandbox, recorder):
    midnight = instant("2026-12-22 00:00")
    text = f":trophy: <@UBOB> &lt;3 <!date^{midnight}^{{date_pretty}} {{time}}|x>"
    recorder.reply = json.dumps({"text": "short", "blocks": [section(text), buttons("Show")]})
    transcript = """\
# A comment.
> bob: .share 2* -1
  [1] bob in #wordle: Wordle 2,010 2/6* 🟩⬛⬛🟩🟨 🟩🟩🟩🟩🟩
> .hold .reply well <done> @bob
  [2] alice in #wordle, under [1]: well <done> @bob
> .deliver
> .edit oops
  [2] alice in #wordle, under [1] (edited): oops
> .as ravi Asia/Kolkata
> /wordle card
  bot in #wordle, only for ravi:
      🏆 @bob <3 tomorrow 1:30 PM
      [Show]
> .text
> /wordle card
  bot in #wordle, only for ravi:
      short
> .morning
  -- Tue 2026-12-22 08:00 PST, puzzle 2012 --
> .at 2027-03-14 03:00 quiet
  -- Sun 2027-03-14 03:00 PDT, puzzle 2094 --
> .share 7
  ! usage: .share SCORE[*] [PUZZLE]
"""
    played = sandbox.chat(re.sub(r"(?m)^(> |  .*\n)", "", transcript))
    assert (played.stdout, played.stderr, played.returncode) == (transcript, "", 1)
    assert recorder.received[1]["event"]["text"] == "well &lt;done&gt; <@UBOB|bob>"


def test_the_demo_plays_a_whole_round_after_finishing_an_open_one(sandbox, recorder):
    due = [instant("2026-12-26 08:00"), instant("2026-12-23 08:00")]

    def announce():
        if due and sandbox.now() >= due[-1]:
            due.pop()
            post(sandbox, text="winners",
                 metadata={"event_type": "round_finished", "event_payload": {}})

    recorder.on_tick = announce
    played = sandbox.chat("", "--demo")
    assert (played.returncode, played.stdout.count("winners")) == (0, 2), played.stdout
    assert "puzzle 2016 --\n  bot in #wordle:\n      winners\n> alice: /wordle" in played.stdout


def test_a_terminal_shows_others_live_but_not_their_private_messages(sandbox):
    terminal, device = pty.openpty()
    screen = bytearray()
    sandbox.say("carol", "said earlier")

    def shows(text):
        if select.select([terminal], [], [], 0)[0]:
            screen.extend(os.read(terminal, 4096))
        return text in screen

    with subprocess.Popen([PROGRAM, "chat", "--url", sandbox.url, "--as", "bob"],
                          stdin=device, stdout=device) as chat:
        try:
            wait_until(lambda: shows(b"bob in #wordle> "))
            sandbox.api("chat.postEphemeral", channel="CWORDLE", user="UALICE", text="secret")
            os.write(terminal, "half a wordé\x7f".encode())
            wait_until(lambda: shows("wordé".encode()))
            sandbox.say("alice", "hello there")
            wait_until(lambda: shows(b"hello there\r\n\r\x1b[Kbob in #wordle> half a word"))
            os.write(terminal, b"\x17line\n\x1b[A again\n")
            wait_until(lambda: shows(b"[4] "))
        finally:
            os.write(terminal, b"\x15\x04")
    assert termios.tcgetattr(device)[3] & termios.ECHO
    os.close(terminal)
    os.close(device)
    assert [entry.get("text") for entry in sandbox.control("journal")["entries"][-2:]] == [
        "half a line", "half a line again"]
    assert b"said earlier" in screen and b"secret" not in screen and chat.returncode == 0
