"""No wrong winner stands: late shares, rulings, and the recount after them."""

import json

import pytest
from harness import wait_until
from harness.sandbox import share_text
from test_restore import move

MONDAY = 2011


def act(slack, user, text):
    """Returns what the user was told in private, at once or later."""
    mark = slack.mark()
    slack.command(user, text)
    slack.settle()
    return "\n".join(note["text"] for note in slack.ephemerals(user, since=mark))


def rule(slack, text):
    """A ruling of Alice's that changes who won."""
    assert "This would change who won" in act(slack, "alice", text)
    slack.press("alice", "Confirm")
    slack.settle()


def play(slack, *days):
    for day in days:
        for user, score in day.items():
            slack.share(user, score)
        slack.morning()


def begin(slack, *settings):
    slack.invite()
    for setting in settings:
        act(slack, "alice", f"set {setting}")


def winners(app):
    return [each["winners"] for each in app.export_channel()["rounds"] if each["announced"]]


def cards(app, number=1):
    return {
        card["user"]: card["scores"]
        for card in app.export_channel()["rounds"][number - 1]["cards"]
    }


def table(app, index=0):
    return [(each["user"], each["form"])
            for each in app.export_channel()["cups"][index]["standings"]]


def amendments(slack):
    return [post["text"] for post in slack.posts("result_amended")]


def blind(slack):
    """From now on only events bring shares in."""
    slack.fault("conversations.history", "error", error="missing_scope", count=-1)
    slack.settles_before_jumps = True


def test_a_share_that_comes_after_the_result_wins_the_round(app, slack):
    begin(slack, "holes 1")
    blind(slack)
    held = slack.share("bob", 2, delivery="held")
    play(slack, {"alice": 3, "carol": 4})
    assert winners(app) == [["UALICE"]]
    slack.deliver(held)
    slack.deliver(held)
    slack.settle()
    assert winners(app) == [["UBOB"]]
    assert table(app) == [("UBOB", "1"), ("UALICE", "2"), ("UCAROL", "3")]
    [post] = amendments(slack)
    assert "<@UBOB>" in post and "won by bob (before: alice)" in post and "<@UALICE>" not in post
    assert "after the result" in slack.posts("hole_scored")[-1]["text"]
    assert app.export_channel()["rounds"][0]["amended"]
    assert "amended" in act(slack, "bob", "history") and "amended" in act(slack, "bob", "round 1")


def test_all_that_a_later_read_finds_makes_one_post(app, slack):
    begin(slack, "holes 1")
    blind(slack)
    for _ in range(3):
        slack.share("bob", 2, delivery="never")
        play(slack, {"alice": 3})
    assert app.export_channel()["cups"] == []
    slack.clear_faults()
    slack.cap_pages(1)
    slack.midnight()
    assert winners(app) == [["UBOB"]] * 3
    assert table(app) == [("UBOB", "111"), ("UALICE", "222")]
    assert len(amendments(slack)) == 1


def test_a_share_of_a_day_that_is_no_hole_counts_for_statistics_and_its_author_is_told(app, slack):
    begin(slack, "holes 2")
    blind(slack)
    play(slack, {"alice": 3})
    slack.share("bob", 2, delivery="never")
    play(slack, {}, {"alice": 3})
    slack.clear_faults()
    slack.midnight()
    [note] = slack.ephemerals("bob")
    assert "only for your statistics" in note["text"]
    assert cards(app) == {"UALICE": [3, 3]}
    assert "Played 1 " in act(slack, "bob", "stats")


@pytest.mark.parametrize("other, expected", [(None, 2), (5, 5)])
def test_a_share_first_seen_edited_counts_as_first_sent(app, slack, other, expected):
    begin(slack, "holes 1")
    slack.share("alice", 3)
    slack.set_clock("2026-12-21 22:00")
    sent = slack.share("bob", 2, delivery="never")
    if other:
        slack.share("bob", other, delivery="never")
    slack.set_clock("2026-12-22 00:20")
    slack.edit(sent["ts"], share_text(MONDAY, 2) + "\nphew", delivery="never")
    slack.morning()
    assert cards(app)["UBOB"] == [expected]


def test_chat_edited_into_yesterdays_share_in_our_sight_stays_refused(app, slack):
    begin(slack, "holes 1")
    slack.share("alice", 3)
    chat = slack.say("bob", "good evening")
    slack.set_clock("2026-12-22 00:20")
    slack.edit(chat["ts"], share_text(MONDAY, 1))
    slack.morning()
    assert cards(app) == {"UALICE": [3]}


@pytest.mark.parametrize("original, evidence, expected", [
    (share_text(MONDAY, 5), "original", [5]), (share_text(MONDAY, 5), "edit", [5]),
    ("good evening", "edit", None), ("good evening", "another share", [6])])
def test_any_evidence_beats_a_guess_at_what_was_first_sent(app, slack, original, evidence,
                                                           expected):
    begin(slack, "holes 1")
    slack.share("alice", 3)
    events = {"original": slack.say("bob", original, delivery="held"),
              "another share": slack.share("bob", 6, delivery="held")}
    slack.delete(events["another share"]["ts"], delivery="never")
    slack.set_clock("2026-12-22 00:20")
    events["edit"] = slack.edit(events["original"]["ts"], share_text(MONDAY, 1), delivery="held")
    slack.morning()
    assert winners(app) == [["UBOB"]]
    slack.deliver(events[evidence])
    slack.midnight()
    assert (cards(app).get("UBOB"), winners(app)) == (expected, [["UALICE"]])


def test_allowing_late_shares_never_changes_a_round_that_has_ended(app, slack):
    begin(slack, "holes 1")
    slack.share("bob", 3)
    slack.set_clock("2026-12-22 07:20")
    slack.share("carol", 1, puzzle=MONDAY)
    act(slack, "alice", "set late on")
    slack.share("alice", 2, puzzle=MONDAY)
    slack.morning()
    assert cards(app) == {"UBOB": [3]}
    assert "whose round ended at midnight" in slack.ephemerals("alice")[-1]["text"]


def test_only_an_organiser_is_offered_the_button_for_late_shares(app, slack):
    begin(slack)
    slack.share("carol", 3)
    slack.set_clock("2026-12-22 07:20")
    for user in ("alice", "bob"):
        slack.share(user, 2, puzzle=MONDAY)
    slack.settle()
    assert "Allow late shares" not in json.dumps(slack.ephemerals("bob"))
    assert "<@UALICE>" in slack.ephemerals("bob")[-1]["text"]
    slack.press("alice", "Allow late shares")
    slack.morning()
    assert cards(app) == {"UALICE": [2], "UBOB": [2], "UCAROL": [3]}


@pytest.mark.parametrize("setting, puzzles", [("late", (2011, 2012)), ("late", (2012, 2011)),
                                              ("early", (2012, 2013))])
def test_two_days_in_one_message_both_count_with_one_reply(app, slack, setting, puzzles):
    begin(slack, f"{setting} on")
    slack.set_clock("2026-12-22 07:00")
    sent = slack.say("bob", "\n\n".join(share_text(puzzle, puzzle - 2009) for puzzle in puzzles))
    slack.deliver(sent)
    slack.edit(sent["ts"], "\n\n".join(share_text(puzzle, 1) for puzzle in puzzles))
    slack.midnight()
    move(app)
    assert sorted((each["puzzle"], each["score"]) for each in app.export_channel()["submissions"]) \
        == [(puzzle, puzzle - 2009) for puzzle in sorted(puzzles)]
    [reply] = slack.posts("hole_scored")
    assert reply["text"].count("<@UBOB> shot") == 2
    assert slack.ephemerals("bob") == []


def test_a_correction_opens_no_round_before_the_bot_joined(app, slack):
    begin(slack, "holes week")
    act(slack, "alice", "correct <@UBOB> 2025-01-06 5")
    slack.morning()
    assert "only statistics" in slack.posts("score_corrected")[0]["text"]
    assert (app.export_channel()["rounds"], slack.posts("round_finished")) == ([], [])
    assert "Played 1 " in act(slack, "bob", "stats")


def test_a_round_that_was_played_always_counts_for_the_cup(app, slack):
    slack.set_clock("2026-12-06 09:00")
    begin(slack, "holes week", "weekends off", "drop 1")
    act(slack, "bob", "away 11 Dec")
    act(slack, "carol", "away 11 Dec")
    act(slack, "dave", "away 14 Dec to 18 Dec")
    slack.morning()
    play(slack, *[{
        "alice": 4,
        "bob": 2,
        "carol": 6,
        "dave": 5
    }] * 4, {
        "alice": 4,
        "carol": 6
    }, {}, {})
    play(slack, {"alice": 3, "bob": 4}, *[{}] * 6)
    assert table(app) == [("UALICE", "21"), ("UBOB", "12"), ("UDAVE", "3-"), ("UCAROL", "4.")]


def test_a_correction_after_the_result_asks_first_and_is_made_once(app, slack):
    begin(slack, "holes 1")
    play(slack, {"alice": 3, "bob": 2})
    before = app.export_channel()
    assert "won by alice (before: bob)" in act(slack, "alice", "correct <@UBOB> yesterday 5")
    question = slack.ephemerals("alice")[-1]
    confirm, cancel = question["blocks"][-1]["elements"]
    assert (confirm["text"]["text"], cancel["text"]["text"]) == ("Confirm", "Cancel")
    slack.press("alice", "Cancel")
    slack.settle()
    assert app.export_channel() == before
    rule(slack, "correct <@UBOB> yesterday 5")
    used = slack.ephemerals("alice")[-1]["blocks"][-1]["elements"][0]["value"]
    assert (winners(app), len(slack.posts("score_corrected"))) == ([["UALICE"]], 1)
    rule(slack, "correct <@UBOB> yesterday 1")
    act(slack, "alice", "correct <@UBOB> yesterday 6")
    slack.press("alice", "Confirm", override={"value": used})
    slack.settle()
    assert (cards(app)["UBOB"], len(amendments(slack))) == ([1], 2)


def test_a_confirmation_is_asked_again_if_the_effect_is_no_longer_what_was_shown(app, slack):
    begin(slack, "holes 1")
    blind(slack)
    held = slack.share("carol", 3, delivery="held")
    play(slack, {"alice": 4, "bob": 2})
    act(slack, "alice", "void <@UBOB> yesterday")
    slack.deliver(held)
    slack.press("alice", "Confirm")
    slack.settle()
    assert winners(app) == [["UBOB"]]
    assert "won by carol" in slack.ephemerals("alice")[-1]["text"]
    slack.press("alice", "Confirm")
    slack.settle()
    assert winners(app) == [["UCAROL"]]
    rule(slack, "unvoid <@UBOB> monday")
    assert winners(app) == [["UBOB"]]


def test_a_confirmation_does_not_bring_back_someone_who_was_forgotten(app, slack):
    begin(slack, "holes 1")
    play(slack, {"alice": 3, "bob": 4})
    act(slack, "alice", "correct <@UBOB> yesterday 1")
    assert app.run("forget", "--team", "T1", "--user", "UBOB", "--yes").returncode == 0
    slack.press("alice", "Confirm")
    slack.settle()
    assert "UBOB" not in json.dumps(app.export_channel())


def test_an_erasure_takes_the_names_out_of_a_waiting_amendment(app, slack):
    begin(slack, "holes 1")
    play(slack, {"alice": 3, "bob": 2})
    act(slack, "alice", "correct <@UALICE> yesterday 1")
    slack.fault("chat.postMessage", "error", error="not_in_channel", count=-1)
    slack.press("alice", "Confirm")
    slack.settle()
    assert app.run("forget", "--team", "T1", "--user", "UBOB", "--yes").returncode == 0
    slack.clear_faults()
    slack.invite()
    slack.catch_up()
    [post] = amendments(slack)
    assert "changed who won Round 1" in post and "bob" not in post.lower()


def test_a_result_waits_for_no_read_of_later_days(app, slack):
    begin(slack, "holes 1")
    slack.share("alice", 3)
    slack.midnight()
    slack.fault("conversations.history", "429", retry_after=600, count=-1)
    for when in ("2026-12-23 08:00", "2026-12-23 08:16"):
        slack.set_clock(when)
        slack.tick()
    wait_until(lambda: slack.posts("round_finished"), "the result")


def test_a_ruling_that_changes_no_winner_gets_only_its_line(app, slack):
    begin(slack, "holes 1")
    play(slack, {"alice": 3, "bob": 4})
    assert "can correct a score" in act(slack, "bob", "correct <@UBOB> yesterday 1")
    assert act(slack, "alice", "correct <@UBOB> yesterday 5") == ""
    assert (cards(app)["UBOB"], len(slack.posts("score_corrected")), amendments(slack)) == ([5], 1,
                                                                                            [])


def cheat_through_december(slack):
    slack.set_clock("2026-12-28 09:00")
    begin(slack, "holes 1")
    play(slack, *[{"alice": 3, "bob": 2, "carol": 4}] * 4)
    assert "<@UBOB> is the champion" in slack.posts("cup_finished")[0]["text"]


def without_marks(channel):
    return [[{
        **each, "amended": None
    } for each in channel[part]] for part in ("rounds", "cups", "submissions")]


def test_a_confession_costs_the_rounds_and_the_cup_until_it_is_undone(app, slack):
    cheat_through_december(slack)
    before = app.export_channel()
    rule(slack, "disqualify <@UBOB> december")
    after = app.export_channel()
    assert winners(app) == [["UALICE"]] * 4
    assert (after["cups"][0]["winners"], table(app)) == (["UALICE"], [("UALICE", "1111"),
                                                                      ("UCAROL", "2222")])
    assert [each["counted"] for each in after["submissions"]
            if each["user"] == "UBOB"] == [False] * 4
    [post] = amendments(slack)
    assert "December 2026 Cup: won by alice (before: bob)" in post
    assert "from 1 Dec 2026 to 31 Dec 2026." in slack.posts("player_disqualified")[0]["text"]
    assert "amended" in act(slack, "carol", "cup last")
    assert "No scores" in act(slack, "bob", "stats") and "bob" not in act(
        slack, "carol", "leaders all")
    move(app)
    app.start_server()
    assert without_marks(app.export_channel()) == without_marks(after)
    rule(slack, "reinstate bob")
    assert without_marks(app.export_channel()) == without_marks(before)
    assert "Played 4 " in act(slack, "bob", "stats")


@pytest.mark.parametrize("period, form", [
    ("round 2", "1.11"), ("29 Dec", "1.11"), ("29-30 Dec", "1..1"), ("from 30 Dec", "11..")])
def test_a_lost_round_is_due_and_earns_nothing(app, slack, period, form):
    cheat_through_december(slack)
    rule(slack, f"disqualify <@UBOB> {period}")
    assert dict(table(app))["UBOB"] == form


def test_a_period_that_cannot_be_read_changes_nothing(app, slack):
    begin(slack)
    for period, answer in [("for cheating", "Name a day"), ("round 7", "no round of that number"),
                           ("", "Say for when"), ("from 1/2", "Do you mean")]:
        assert answer in act(slack, "alice", f"disqualify <@UBOB> {period}")
    assert app.export_channel()["disqualifications"] == []
    assert "can disqualify a player" in act(slack, "bob", "disqualify <@UALICE> today")


def test_a_round_number_at_the_ends_of_the_integers_is_no_round(app, slack):
    begin(slack, "holes 1")
    play(slack, {"bob": 2})
    for number in (-2 ** 63, 2 ** 32 + 1, 2 ** 64):
        answer = act(slack, "alice", f"disqualify <@UBOB> round {number}")
        assert "no round of that number" in answer


def test_while_disqualified_a_share_is_stored_makes_no_hole_and_gets_a_note(app, slack):
    begin(slack, "holes 2")
    act(slack, "alice", "disqualify <@UBOB> from today")
    play(slack, {"bob": 2})
    assert (slack.posts("hole_scored"), app.export_channel()["rounds"]) == ([], [])
    assert "disqualified you from 21 Dec on" in slack.ephemerals("bob")[0]["text"]
    act(slack, "alice", "reinstate <@UBOB>")
    play(slack, {"bob": 2})
    assert cards(app) == {"UBOB": [2, 2]}


def test_a_round_with_no_card_left_is_shown_nowhere(app, slack):
    begin(slack, "holes 1")
    play(slack, {"bob": 2}, {"alice": 3})
    rule(slack, "disqualify <@UBOB> round 1")
    history = act(slack, "alice", "history")
    assert "Round 2" in history and "Round 1" not in history
    move(app)
    assert winners(app) == [[], ["UALICE"]]


def test_an_erasure_changes_no_result_then_or_at_a_later_recount(app, slack):
    slack.set_clock("2026-12-14 09:00")
    begin(slack, "holes 2")
    everyone = {"alice": 4, "bob": 2, "carol": 5}
    act(slack, "bob", "away 18 Dec to 19 Dec")
    play(slack, *[everyone] * 4, *[{"alice": 4, "carol": 5}] * 2)
    rule(slack, "disqualify <@UBOB> 16 Dec")
    act(slack, "bob", "forget-me")
    slack.press("bob", "Erase me")
    act(slack, "alice", "correct <@UCAROL> 14 Dec 6")
    act(slack, "alice", "correct <@UCAROL> 17 Dec 6")
    assert sorted(
        (user[:4], form) for user, form in table(app)) == [("ANON", "1.-"), ("UALI", "211"),
                                                           ("UCAR", "322")]
    assert [
        each["puzzle"] for each in app.export_channel()["submissions"] if each["user"][:4] == "ANON"
    ] == [2004, 2005, 2007]


def test_an_upgrade_changes_no_result_then_or_at_a_later_recount(app, slack):
    begin(slack, "holes 1")
    act(slack, "bob", "away tomorrow")
    play(slack, *[{"alice": 3, "bob": 2}] * 2)
    # As the last release left a round that Bob played while away, and a share that came after it.
    app.sql("""UPDATE rounds SET excuses_cards = true, announced_at = NULL;
               UPDATE cup_entries SET form = '1a', points = 10, rounds_due = 1
               WHERE player = 'UBOB';
               INSERT INTO shares
               VALUES ('T1', 'CWORDLE', 'UCAROL', 1, 1, 2011, 'late', 1, false, true)""")
    act(slack, "alice", "correct <@UALICE> monday 4")
    assert (cards(app), table(app)) == ({
        "UALICE": [4],
        "UBOB": [2]
    }, [("UBOB", "1a"), ("UALICE", "22")])


@pytest.mark.parametrize("how", ["kill", "move"])
def test_a_recount_that_is_cut_short_is_made_whole_afterwards(stack, how):
    slack = stack.slack
    stack.start_server(WORDLE_GOLF_SLACK_TIMEOUT_SECONDS=1)
    begin(slack, "holes 1")
    blind(slack)
    held = slack.share("bob", 2, delivery="held")
    play(slack, {"alice": 3, "carol": 4})
    blocker = stack.database.connect()
    blocker.autocommit = False
    blocker.cursor().execute("LOCK cup_entries IN EXCLUSIVE MODE")
    slack.deliver(held)
    waiting = "SELECT FROM pg_locks WHERE NOT granted AND relation = 'cup_entries'::regclass"
    wait_until(lambda: stack.sql(waiting), "the recount to have stored the cards")
    stack.server.kill()
    blocker.close()
    assert winners(stack) == [["UALICE"]]
    if how == "move":
        move(stack)
    stack.start_server()
    slack.catch_up()
    assert (winners(stack), table(stack)[0], len(amendments(slack))) == ([["UBOB"]], ("UBOB", "1"),
                                                                         1)
