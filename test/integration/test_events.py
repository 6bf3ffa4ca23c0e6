"""/slack/events: what is refused, what is ignored and what counts."""

import json
import time
from itertools import count

import pytest

from golf_support import ODD_VALUES, change, envelope, every_row, message, scores
from harness import instant, share_text
from harness.server import FORM, signature_headers

MONDAY = 2011
SHARE = share_text(MONDAY, 4)
TS = f"{instant('2026-12-21 08:30')}.000100"
LATER = f"{instant('2026-12-21 08:40')}.000000"
MIB = 1024 * 1024


def assert_untouched(app):
    app.settle()
    assert every_row(app) == []
    assert app.slack.calls() == []


def test_slack_can_verify_the_url(app):
    challenge = 'tee "off" \\ ⛳'
    answer = app.server.signed({"type": "url_verification", "challenge": challenge})
    assert (answer.status, answer.json()) == (200, {"challenge": challenge})

    check = app.server.request("/slack/events", "ssl_check=1&token=x&command=/wordle&text=help",
                               headers={"Content-Type": FORM})
    assert (check.status, check.body) == (200, b"")


def test_bad_input_gets_its_status_and_changes_nothing(app):
    server = app.server
    body = json.dumps(envelope(message(TS, SHARE))).encode()
    now = int(time.time())
    good = signature_headers(body)
    unsigned = {
        "no headers": {},
        "no signature": {"X-Slack-Request-Timestamp": str(now)},
        "no timestamp": {"X-Slack-Signature": good["X-Slack-Signature"]},
        "another secret": signature_headers(body, secret="guess"),
        "another body": signature_headers(body + b" "),
        "stale": signature_headers(body, timestamp=now - 400),
        "from the future": signature_headers(body, timestamp=now + 4000),
        "a timestamp in words": good | {"X-Slack-Request-Timestamp": "now"},
        "cut short": good | {"X-Slack-Signature": good["X-Slack-Signature"][:-1]},
    }
    for name, headers in unsigned.items():
        answer = server.request("/slack/events", body, headers=headers)
        assert (name, answer.status) == (name, 401)
        assert answer.json()["error"]
    challenge = '{"type":"url_verification","challenge":"x"}'
    assert server.request("/slack/events", challenge).status == 401

    malformed = [
        b"", b"null", b"[]", b'"text"', b"{}", body[:-1], body + b"x", b'{"type":"\xff"}',
        b'{"type":' + b"[" * 5000 + b"]" * 5000 + b"}",
        {"type": 1}, {"type": "url_verification"}, {"type": "url_verification", "challenge": 1},
        {"type": "event_callback"}, envelope([]), envelope({}), envelope({"type": None}),
        envelope(message(TS, SHARE), team_id=None, authorizations=[]),
        envelope({"type": "channel_left"}),
        envelope({"type": "channel_id_changed", "old_channel_id": "CWORDLE"}),
        envelope(change(LATER, message(None, SHARE), message(None, "chat"))),
        *(envelope(message(ts, SHARE)) for ts in (None, "", "noon", "-1.0", "1e9", 1.5, "9" * 30)),
        *(envelope(message(TS, SHARE, **{field: value})) for field in ("user", "channel")
          for value in ("", 7, "U" * 100, "U1>", "U1\0", "'; --")),
        envelope(message(TS, SHARE, channel=None)),
    ]
    for bad in malformed:
        answer = server.signed(bad)
        assert (bad, answer.status) == (bad, 400)
        assert answer.json()["error"]
    for form in ("", "hello", "payload=%7B", "payload=%ff", "command=%2Fwordle"):
        assert (form, server.signed_form(form).status) == (form, 400)

    assert server.signed(body.ljust(MIB + 1)).status == 413
    assert server.request("/slack/events").status == 405
    assert server.request("/slack/event", body, headers=good).status == 404
    assert_untouched(app)

    assert server.signed(body.ljust(MIB)).status == 200
    assert scores(app) == [("UALICE", MONDAY, 4)]


def test_an_odd_value_does_not_cost_a_share(app):
    for number, (name, odd) in enumerate(ODD_VALUES.items()):
        share = message(f"{TS[:-1]}{number}", f"\ud83d\n{SHARE}", user=f"U{number}", metadata="ODD")
        body = json.dumps(envelope(share)).replace('"ODD"', odd)
        assert (name, app.server.signed(body).status) == (name, 200)
    assert scores(app) == [(f"U{number}", MONDAY, 4) for number in range(len(ODD_VALUES))]


def test_mending_leaves_the_rest_of_a_string_alone(app):
    sent = r'\ud83d\ude00 \\ud83d \ud83d \ude00\ud83d\ud83d\ude00 \" 1e999 [{'
    answer = app.server.signed(f'{{"type": "url_verification", "challenge": "{sent}"}}')
    assert answer.json() == {"challenge": '😀 \\ud83d \ufffd \ufffd\ufffd😀 " 1e999 [{'}


@pytest.mark.parametrize("members, readable", [
    *(pytest.param(f'"odd":{odd}', True, id=name) for name, odd in ODD_VALUES.items()),
    pytest.param('"odd":"%F0%9F %FF"', True, id="not UTF-8"),
    pytest.param(",".join(f'"{number}":0' for number in range(60_000)), False, id="all bulk"),
])
def test_no_message_stops_a_read_of_history(app, slack, members, readable):
    slack.share("alice", 4)
    slack.share("bob", 3, delivery="never")
    slack.share("carol", 5, delivery="never", extra={"odd": 0})
    slack.share("dave", 2, delivery="never")
    slack.fault("conversations.history", "replace", old='"odd":0', new=members, count=-1)
    slack.midnight()
    assert [score for _, _, score in scores(app)] == ([4, 3, 5, 2] if readable else [4, 3, 2])
    assert len(slack.calls(method="conversations.history")) == 1


def test_what_is_no_share_gets_200_and_leaves_no_trace(app):
    share = message(TS, SHARE)
    tombstone = message(TS, "This message was deleted.", subtype="tombstone", user="USLACKBOT")
    events = [
        {"type": "invented_tomorrow", "text": SHARE},
        {"type": "reaction_added", "user": "UALICE", "reaction": "golf", "item": share},
        {"type": "member_joined_channel", "user": "UALICE", "channel": "CWORDLE"},
        message(TS, SHARE, type="app_mention"),
        message(TS, None),
        message(TS, "nul \0 and all"),
        message(TS, SHARE, bot_id="B1", user="UOTHERBOT"),
        message(TS, SHARE, bot_id="B1", user=None, subtype="bot_message"),
        message(TS, SHARE, user="USLACKBOT"),
        message(TS, SHARE, subtype="channel_topic"),
        message(TS, "look", attachments=[{"is_share": True, "author_id": "UBOB", "text": SHARE}]),
        message(LATER, "well played", subtype="thread_broadcast", thread_ts=TS, root=share),
        message(LATER, None, user=None, subtype="message_replied", message=share),
        message(LATER, None, user=None, message=share),
        message(LATER, None, user=None, subtype="message_deleted", deleted_ts=TS,
                previous_message=share),
        change(LATER, tombstone, share),
        change(LATER, share | {"attachments": [{"text": "an unfurl"}]}, share),
        change(LATER, share | {"bot_id": "B1"}, message(TS, "thinking", bot_id="B1")),
    ]
    others = [{"type": "app_rate_limited", "team_id": "T1"}, {"type": "invented_tomorrow"}]
    for body in [*map(envelope, events), *others]:
        assert (body, app.server.signed(body).status) == (body, 200)
    assert_untouched(app)


def test_every_shape_of_a_persons_message_counts_once(app, slack):
    parent = slack.say("erin", "scores here")["ts"]
    sent = [
        slack.share("alice", 1, extra={"subtype": "file_share", "files": [{"id": "F1"}]}),
        slack.share("bob", 2, thread_ts=parent, extra={"subtype": "thread_broadcast"}),
        slack.share("carol", 3, extra={"subtype": "me_message"}),
        slack.share("dave", 4, thread_ts=parent),
    ]
    # A thread's parent names itself. The installation is the authorization's, not the author's.
    guest = message(TS, share_text(MONDAY, 5), user="WGUEST", thread_ts=TS, team="T9")
    for event_id in ("Ev1", "Ev2"):
        assert app.server.signed(envelope(guest, team_id="T9", event_id=event_id)).status == 200
    for each in sent:
        slack.edit(each["ts"], share_text(MONDAY, 6))
        slack.control("edit", ts=each["ts"])
        slack.delete(each["ts"])
        assert slack.deliver(each)["status"] == 200
    app.settle()
    assert [score for _, _, score in scores(app)] == [1, 2, 3, 4, 5]
    assert [post.get("thread_ts") for post in slack.posts()] == [None, parent, None, parent, None]
    assert len({post["metadata"]["event_payload"]["key"]
                for post in slack.posts("hole_scored")}) == 5
    assert slack.ephemerals() == []


def test_an_original_beats_its_edit_in_either_order(app, slack):
    slack.set_clock("2026-12-22 07:00")
    tuesday = f"{instant('2026-12-22 06:00')}.000000"
    numbers = count(1)
    expected = []
    for edited_at, puzzle in ((LATER, MONDAY), (tuesday, MONDAY + 1)):
        for with_previous in (True, False):
            for step in (1, -1):
                number = next(numbers)
                user, ts = f"U{number}", f"{TS[:-1]}{number}"
                original = message(ts, share_text(MONDAY, 6), user=user)
                edited = message(ts, share_text(puzzle, 1), user=user, edited={"ts": edited_at})
                edit = change(edited_at, edited, original if with_previous else None)
                for event in [original, edit][::step] * 2:
                    assert app.server.signed(envelope(event)).status == 200
                expected.append((user, MONDAY, 6))
    assert scores(app) == expected
    slack.midnight()
    assert [played["puzzles"] for played in app.export_channel()["rounds"]] == [[MONDAY]]


def test_midnight_is_exact_to_the_microsecond_when_clocks_change(app, slack):
    expected = []
    for day in ("2027-03-14", "2027-03-15", "2027-11-07", "2027-11-08"):
        midnight = instant(f"{day} 00:00")
        slack.set_clock(midnight + 60)
        today = slack.puzzle()
        for user, ts, puzzle in (("alice", f"{midnight - 1}.999999", today - 1),
                                 ("bob", f"{midnight}.000000", today)):
            slack.say(user, f"Wordle {today - 1} 2/6\nWordle {today} 5/6", ts=ts)
            expected.append((f"U{user.upper()}", puzzle, 5 if puzzle == today else 2))
    assert scores(app) == sorted(expected)


def test_absurd_times_and_numbers_harm_nobody(app, slack):
    for ts, puzzle in (("0.000000", 0), ("1.000001", 999999), ("9999999999.999999", 5)):
        assert app.server.signed(envelope(message(ts, f"Wordle {puzzle} 3/6"))).status == 200
    slack.share("bob", 3)
    slack.morning()
    assert scores(app) == [("UBOB", MONDAY, 3)]
    assert len(slack.posts("standings_posted")) == 1


def test_chat_is_never_stored_or_logged(app, slack):
    secret = "my-private-remark"
    slack.fault("chat.postMessage", "429", retry_after=600, count=-1)  # keeps jobs in the outbox
    slack.fault("chat.postEphemeral", "429", retry_after=600, count=-1)
    chat = slack.say("alice", secret)
    slack.edit(chat["ts"], f"{secret}\n{SHARE}")
    slack.say("alice", f"{SHARE}\n{secret}")
    slack.say("bob", f"{secret}\n{share_text(MONDAY - 1, 3)}")
    assert app.server.signed(f'{{"text": "{secret}" oops').status == 400
    assert app.server.signed(envelope(message(secret, f"{SHARE}\n{secret}"))).status == 400
    assert app.server.signed(envelope(message(TS, secret)), secret="wrong").status == 401
    stored = "\n".join(every_row(app))
    assert "hole_scored" in stored and "UBOB" in stored
    app.server.stop()
    assert secret not in stored + app.server.log()
