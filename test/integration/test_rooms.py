"""Rooms: what the transcripts in test/scenarios/rooms cannot show."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from harness import wait_until

MISSES = "crane speed about world fight jumpy black vowel dwarf mouth pizza nymph".split()
ROW = re.compile("[🟩🟨⬛]{5}")


def typed(slack, user, text, **fields):
    """The text of the private answer to `/wordle TEXT`."""
    return json.loads(slack.command(user, text, **fields)["body"])["text"]


def open_room(slack, options, *others, start=True):
    assert "You're the host" in typed(slack, "alice", f"room new {options}")
    slack.settle()
    for user in others:
        assert "You're in." in typed(slack, user, "room join")
    if start:
        assert "You started" in typed(slack, "alice", "room start")
    slack.settle()


def card(slack):
    slack.settle()
    return (slack.activity(kind="update") or slack.posts("room_opened"))[-1]


def last_note(slack, user):
    slack.settle()
    return slack.ephemerals(user)[-1]["text"]


def drawn_word(app):
    [(word,)] = app.sql("SELECT answer FROM rooms WHERE state = 'playing'")
    return word


def wins(app):
    return dict(app.sql("SELECT player, wins FROM room_wins"))


def race(stack, *commands):
    """Sends each (user, text) to a replica of its own at one moment, and returns the answers."""
    forms = [stack.slack.command(*command, delivery="never")["form"] for command in commands]
    barrier = Barrier(len(forms))

    def send(server, form):
        barrier.wait()
        return server.signed_form(form).json()["text"]

    with ThreadPoolExecutor(len(forms)) as pool:
        return list(pool.map(send, stack.servers, forms))


def refill_the_cards_allowance(slack):
    slack.advance(minutes=1)


def test_a_hosts_list_gives_every_word_before_it_repeats_one(app, slack):
    open_room(slack, "words=" + ",".join(MISSES[:6]))
    given = []
    for _ in range(12):
        given += [answer for (answer,) in app.sql("SELECT answer FROM rooms")]
        for move in ("end", "rematch", "start"):
            typed(slack, "alice", f"room {move}")
    assert sorted(given[:6]) == sorted(given[6:]) == sorted(MISSES[:6])


def test_a_payload_gives_no_power_that_its_sender_lacks(app, slack):
    open_room(slack, "Secret plans words=quite", "bob", start=False)
    [(room,)] = app.sql("SELECT id FROM rooms")
    for user, action, expected in [("bob", "room_start", "Only the host"),
                                   ("bob", "room_end", "Only the host"),
                                   ("bob", "room_rematch", "Only the host"),
                                   ("carol", "room_start", "not in this room")]:
        slack.press(user, "Join", override={"action_id": action, "user": "UALICE", "host": True})
        assert expected in last_note(slack, user)
    for value in ["", "0", "-1", f"{room}:UALICE", f"{room} OR 1=1", "9" * 30, str(room + 1)]:
        slack.press("alice", "Start", override={"value": value})
        assert last_note(slack, "alice").startswith("That room has closed")

    # The room is out of reach from another channel, another workspace and a stranger's modal.
    slack.add_team("T2")
    for place in [{"channel": slack.add_channel("other")}, {"team": "T2"}]:
        typed(slack, "alice", "play", **place)
        slack.press("alice", "Guess", override={"action_id": "room_start", "value": str(room)},
                    **place)
        assert last_note(slack, "alice").startswith("That room has closed")
    assert app.sql("SELECT state FROM rooms WHERE NOT solo") == [("lobby",)]
    slack.press("alice", "Start")
    slack.settle()  # or the card's Guess button may be newer than that of carol's own board
    typed(slack, "carol", "play")
    slack.press("carol", "Guess")
    answer = slack.submit("carol", "quite", override={"private_metadata": f"{room}:1"})["body"]
    assert "That room has closed" in answer and "Secret" not in answer

    # A board that was left open takes no guess for the next game.
    slack.press("bob", "Guess", ts=slack.posts("room_opened")[0]["ts"])
    for command in ["end", "rematch", "start"]:
        typed(slack, "alice", f"room {command}")
    assert "earlier game" in slack.submit("bob", "crane")["body"]
    assert "6 guesses left" in typed(slack, "bob", "guess")


def test_races_on_two_replicas(stack):
    stack.start_servers(2)
    slack = stack.slack
    open_room(slack, "words=quite", "bob", start=False)
    for game in range(1, 6):
        joined, _ = race(stack, ("carol", "room join"), ("alice", "room start"))
        slack.settle()
        is_in = "You're in." in joined
        assert is_in or "nobody can join" in joined
        assert ("<@UCAROL>" in slack.posts("room_started")[-1]["text"]) == is_in
        typed(slack, "carol", "room leave")

        answers = race(stack, ("alice", "guess crane"), ("alice", "guess crane"))
        assert sorted("was your last guess" in answer for answer in answers) == [False, True]
        assert all("5 guesses left" in answer for answer in answers)

        race(stack, ("alice", "guess quite"), ("bob", "guess quite"))
        slack.settle()
        results = slack.posts("room_finished")
        assert len(results) == game
        assert "1. <@UBOB> solved it in 1" in results[-1]["text"]
        assert "2. <@UALICE> solved it in 2" in results[-1]["text"]
        refill_the_cards_allowance(slack)
        typed(slack, "alice", "room rematch")

    typed(slack, "alice", "room start")
    race(stack, ("alice", "guess quite"), ("bob", "room leave"))
    slack.settle()
    [result] = slack.posts("room_finished")[5:]
    assert "<@UALICE> solved it in 1" in result["text"] and "<@UBOB> left" in result["text"]
    assert "Game over" in card(slack)["text"]

    answers = race(stack, ("dave", "room new Twin"), ("erin", "room new twin"))
    assert sorted("You're the host" in answer for answer in answers) == [False, True]
    typed(slack, "bob", "room new Other")
    answers = race(stack, ("carol", "room join twin"), ("carol", "room join other"))
    assert sorted("You're in." in answer for answer in answers) == [False, True]


def test_a_game_survives_a_crash_and_its_wins_outlast_the_room(app, slack):
    open_room(slack, "", "bob", "carol")
    word = drawn_word(app)
    miss = next(other for other in MISSES if other != word)
    typed(slack, "alice", f"guess {miss}")
    slack.press("bob", "Guess")
    slack.settle()
    app.server.kill()
    app.server.restart()
    assert "Solved in 1" in slack.submit("bob", word)["body"]
    assert "Solved in 2" in typed(slack, "alice", f"guess {word}")
    assert wins(app) == {}
    slack.advance(hours=24, minutes=1)
    slack.catch_up()
    [result] = slack.posts("room_finished")
    assert f"Time is up. The word was {word.upper()}" in result["text"]

    # R10: neither a solo game nor one on the host's words counts, and none is golf.
    typed(slack, "alice", "play")
    assert "Solved in 1" in typed(slack, "alice", f"guess {drawn_word(app)}")
    typed(slack, "alice", "play")
    word = drawn_word(app)
    assert f"The word was {word.upper()}" in typed(slack, "alice", "room leave")
    open_room(slack, "Own words=quite", "bob")
    for user in ["alice", "bob"]:
        assert "Solved in 1" in typed(slack, user, "guess quite")
    for _ in range(2):
        slack.advance(hours=24, minutes=1)
        slack.catch_up()
    assert app.sql("SELECT * FROM rooms") == app.sql("SELECT * FROM room_card_bookings") == []
    assert wins(app) == {"UALICE": 1, "UBOB": 1}
    golf = app.export_channel()
    assert golf["submissions"] == golf["rounds"] == []


def test_no_word_or_letters_leak_before_their_time(app, slack):
    open_room(slack, "guesses=2 words=zesty,vixen", "bob", "carol")
    word = drawn_word(app)
    unused = ({"zesty", "vixen"} - {word}).pop()
    own = {"UALICE": "jumpy", "UBOB": "dwarf", "UCAROL": "glyph"}
    for user, guess in own.items():
        slack.press(user, "Guess")
        slack.submit(user, guess)
        typed(slack, user, f"guess {guess}")
        typed(slack, user, "room list")
    slack.press("dave", "Guess")
    typed(slack, "dave", "room join")
    slack.settle()
    before_anyone_knew = slack.mark()
    slack.submit("alice", word)
    typed(slack, "bob", "guess pizza")
    typed(slack, "alice", "room leave")
    typed(slack, "carol", "guess")
    slack.settle()

    seen = set()
    for entry in slack.activity():
        reader = entry.get("to")
        allowed = {own.get(reader)} | ({"pizza"} if reader == "UBOB" else set())
        if reader in ("UALICE", "UBOB") and entry["seq"] > before_anyone_knew:
            allowed.add(word)
        secrets = re.compile("|".join([word, unused, "pizza", *own.values()]), re.IGNORECASE)
        found = {secret.lower() for secret in secrets.findall(json.dumps(entry))}
        assert found <= allowed, entry
        seen |= found
        view = entry.get("view", {})
        assert re.fullmatch(r"(\d+:1)?", view.get("private_metadata", ""))
        assert not re.search(r'"value": "(?![\d:]+")', json.dumps(entry))
    assert seen == {word, "pizza", *own.values()}
    assert not secrets.search(app.server.log_path.read_text())

    typed(slack, "carol", "room leave")
    slack.settle()
    [result] = slack.posts("room_finished")
    assert {secret.lower() for secret in secrets.findall(result["text"])} == seen
    assert unused not in json.dumps(slack.calls()).lower()


def test_the_largest_room_fits_slack_and_its_guesses_are_merged(app, slack):
    players = [slack.add_user(f"player{number:04}") for number in range(49)]
    slack.fault("chat.update", "429", retry_after=1)
    open_room(slack, "&amp;" * 40 + " guesses=12 words=quite", *players, start=False)
    assert "full at 50" in typed(slack, "bob", "room join")
    typed(slack, "alice", "room start")
    app.sql("UPDATE room_players SET guesses = %s", "".join(MISSES[:10]))
    began, earlier = time.monotonic(), len(slack.calls(method="chat.update"))
    for user in ["UALICE", *players]:
        assert len(ROW.findall(typed(slack, user, f"guess {MISSES[10]}"))) == 11
    assert json.dumps(card(slack)["blocks"]).count(" 11/12 ") == 50
    updates = len(slack.calls(method="chat.update")) - earlier
    assert updates <= 10 + (time.monotonic() - began) / 1.5

    refill_the_cards_allowance(slack)
    app.sql("UPDATE room_players SET guesses = guesses || 'quite' WHERE player <> 'UALICE'")
    typed(slack, "alice", "guess quite")
    slack.settle()
    first, *rest = slack.posts("room_finished")
    assert all(page["thread_ts"] == first["ts"] for page in rest)
    assert sum(len(ROW.findall(page["text"])) for page in [first, *rest]) == 50 * 12
    assert {call["outcome"] for call in slack.calls() if not call.get("fault")} == {"ok"}


def listing(slack):
    return json.loads(slack.command("alice", "room list")["body"])["blocks"]


def test_a_channel_holds_forty_rooms_and_lists_them_all(app, slack):
    for number in range(40):
        name = f"{number:02}" + "x" * 38
        assert "the host" in typed(slack, slack.add_user(f"host{number}"), f"room new {name}")
    assert "all the rooms it can hold" in typed(slack, "alice", "room new")
    assert json.dumps(listing(slack)).count("room_join") == 40
    app.sql("UPDATE rooms SET name = left(name, 2) || repeat('&', 38)")
    assert "more than one message can hold" in listing(slack)[-1]["elements"][0]["text"]
    elsewhere = slack.add_channel("other")
    assert "You're the host" in typed(slack, "host0", "room new", channel=elsewhere)


@pytest.mark.parametrize("kind", ["accept_500", "500"])
def test_a_card_in_doubt_is_posted_once_and_then_kept_up(stack, kind):
    stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1)
    slack = stack.slack
    slack.fault("chat.postMessage", kind)
    typed(slack, "alice", "room new")
    wait_until(lambda: slack.calls(method="chat.postMessage"), "the first try")
    typed(slack, "bob", "room join")
    assert "<@UALICE>, <@UBOB>" in card(slack)["text"]
    assert len(slack.posts("room_opened")) == 1


def test_people_are_told_when_slack_refuses(app, slack):
    outside = slack.add_channel("outside", is_member=False)
    typed(slack, "alice", "room new", channel=outside)
    slack.settle()
    assert any("Invite me" in note["text"] for note in slack.ephemerals("alice"))
    assert app.sql("SELECT * FROM rooms") == []

    open_room(slack, "words=quite", "bob")
    slack.fault("views.open", "error", error="expired_trigger_id")
    slack.press("bob", "Guess")
    assert "`/wordle guess WORD`" in last_note(slack, "bob")

    # A card that could not be redrawn catches up at the next move, under the channel's new id.
    slack.fault("chat.update", "error", error="cant_update_message")
    typed(slack, "bob", "guess crane")
    assert "<@UBOB> 0/6" in card(slack)["text"]
    slack.press("alice", "Guess")
    slack.control("change_channel_id", new_id="CMOVED")
    slack.submit("alice", "speed", channel="CMOVED")
    assert "<@UBOB> 1/6" in card(slack)["text"] and "<@UALICE> 1/6" in card(slack)["text"]


def test_someone_forgotten_leaves_no_trace_and_the_game_goes_on(app, slack):
    open_room(slack, "", "bob", "carol")
    for user in ["alice", "bob", "carol"]:
        typed(slack, user, f"guess {drawn_word(app)}")
    slack.settle()
    assert re.search("alice.*Room wins 1", typed(slack, "alice", "stats"), re.DOTALL)
    typed(slack, "alice", "room rematch")
    typed(slack, "alice", "room start")
    word = drawn_word(app)
    for user in ["bob", "carol"]:
        typed(slack, user, f"guess {word}")
    slack.settle()
    before = slack.mark()
    typed(slack, "alice", "forget-me")
    slack.press("alice", "Erase me")
    assert "<@UBOB> can call a rematch" in card(slack)["text"]
    assert len(slack.posts("room_finished")) == 2
    assert "UALICE" not in json.dumps([entry for entry in slack.activity(before)
                                       if "to" not in entry])
    assert wins(app) == {"UBOB": 2, "UCAROL": 2}
    assert app.sql("SELECT player FROM room_players ORDER BY seat") == [("UBOB",), ("UCAROL",)]


def test_a_deleted_card_is_posted_again_once_and_kept_up_to_date(app, slack):
    open_room(slack, "", "bob")
    slack.delete(card(slack)["ts"])
    for user in ("alice", "bob"):
        typed(slack, user, "guess nymph")
    slack.settle()
    typed(slack, "bob", "guess pizza")
    assert "<@UALICE> 1/6" in card(slack)["text"] and "<@UBOB> 2/6" in card(slack)["text"]
    _, again = slack.posts("room_opened")
    assert card(slack)["ts"] == again["ts"]
