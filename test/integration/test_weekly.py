"""Matches and teams, where a transcript cannot show it: outages, replicas, erasure and files."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from fractions import Fraction
from math import floor

import pytest
from delivery_support import HISTORY, POST, end_waits, hurry
from golf_support import envelope, message
from harness import Distance, share_text, wait_until
from test_mending import act, amendments, play

MONDAY = 2018  # 28 December, the first of a quarter
PLAYERS = ["UALICE", "UBOB", "UCAROL", "UDAVE"]


def give_past(stack, scores):
    """As an import would leave them: {(player, puzzle): score}."""
    stack.sql("INSERT INTO shares (team, channel, player, ts, sent_at, puzzle, outcome, score,"
              " hard, answered) SELECT 'T1', 'CWORDLE', player, n, n, puzzle, 'imported', score,"
              " false, true FROM unnest(%s, %s, %s) WITH ORDINALITY s (player, puzzle, score, n)",
              *map(list, zip(*((*key, score) for key, score in scores.items()))))


def start_matches(stack, players=PLAYERS):
    """They are regulars, all as good, and the first draw is on MONDAY."""
    stack.slack.invite()
    stack.slack.command("alice", "set matches on")
    stack.settle()
    give_past(stack, {(player, day): 4 for player in players for day in (2008, 2009, 2010)})


def model_handicap(scores, player):
    gaps = []
    for day in sorted({day for _, day in scores}):
        others = [score for (user, when), score in scores.items() if when == day and user != player]
        if (player, day) in scores and others:
            gaps.append(scores[player, day] - Fraction(sum(others), len(others)))
    return sum(gaps[-60:]) / (len(gaps[-60:]) + 20)


def test_two_replicas_draw_once_after_an_outage_and_by_sunday_nights_handicaps(stack):
    stack.start_servers(2)
    slack, chance = stack.slack, random.Random(26)
    slack.invite()
    slack.command("alice", "set matches on")
    stack.settle()
    # Many days are played alone, so that the last 60 with company lie far back.
    players = [*PLAYERS, "UERIN", "UFRANK"]
    scores = {(player, day): chance.randint(1 + index // 2, 5 + index // 2)
              for index, player in enumerate(players) for day in range(1600, 2011)
              if day > 2007 or chance.random() < 0.25}
    scores |= {(other, day): 4 for other in ("GUEST1", "ANON1", "UGONE", "UBANNED")
               for day in (2008, 2009, 2010)}
    give_past(stack, scores)
    stack.sql("INSERT INTO departures VALUES ('T1', 'CWORDLE', 'UGONE', 1e9);"
              "INSERT INTO disqualifications VALUES ('T1', 'CWORDLE', 'UBANNED', 2017, 2030)")
    # The server hears of nothing from here to Wednesday.
    for when, user, score in (("27", "bob", 7), ("27", "carol", 1), ("28", "bob", 1)):
        slack.set_clock(f"2026-12-{when} 12:00")
        slack.share(user, score, delivery="never")
    scores |= {("UBOB", 2017): 7, ("UCAROL", 2017): 1}
    slack.set_clock("2026-12-30 09:00")
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda replica: slack.tick(replica=replica), range(2)))
    slack.catch_up()

    assert len(slack.posts("week_posted")) == 1
    matches = stack.export_channel()["matches"]
    assert sorted(user for match in matches for user in match["players"]) == players
    for match in matches:
        first, second = (model_handicap(scores, user) for user in match["players"])
        assert match["strokes"] == [min(7, max(0, floor(7 * gap)))
                                    for gap in (first - second, second - first)]
        assert match["holes_won"] == [int(user == "UBOB") for user in match["players"]]
        assert (match["first_puzzle"], match["finished"]) == (MONDAY, False)
    assert any(sum(match["strokes"]) for match in matches)


def test_the_draw_is_there_before_mondays_post_and_a_batch_pays_one_round_trip_for_it(stack):
    players = [f"UP{number}" for number in range(10, 20)]
    with Distance(stack.database) as far:
        stack.start_server(DATABASE_URL=far.url)
        slack = stack.slack
        start_matches(stack, players)
        slack.set_clock("2026-12-28 00:01")
        slack.catch_up()
        assert slack.posts("week_posted") == []
        now = slack.now()
        far.transactions.clear()
        with ThreadPoolExecutor(len(players)) as pool, closing(stack.database.connect()) as holder:
            holder.cursor().execute("SELECT FROM channels FOR UPDATE")
            answers = [pool.submit(stack.server.signed, envelope(
                message(f"{now}.0000{player[2:]}", share_text(MONDAY, 4), user=player)))
                for player in players]
            wait_until(lambda: stack.server.health()["pending"] == len(players), "the queue")
            holder.rollback()
        assert {answer.result().status for answer in answers} == {200}
        assert max(far.round_trips("INSERT INTO shares")) <= 4
        stack.settle()
        replies = "".join(post["text"] for post in slack.posts("hole_scored"))
        # The second of each pair sees the first's score, even in one batch.
        assert (replies.count("with 7 to play"), replies.count("with 6 to play")) == (5, 5)


def test_a_waiting_post_and_the_opponents_result_outlast_an_erasure(app, slack):
    start_matches(app, PLAYERS[:2])
    slack.set_clock("2026-12-28 09:00")
    slack.share("alice", 5)
    slack.share("bob", 3)
    slack.catch_up()
    slack.set_clock("2027-01-04 07:00")
    slack.catch_up()
    mark = slack.mark()
    slack.fault(POST, "429", retry_after=600, count=-1)
    slack.advance(hours=1)
    slack.tick()
    assert app.run("forget", "--team", "T1", "--user", "UALICE", "--yes").returncode == 0
    slack.clear_faults()
    hurry(app)
    [post] = slack.posts("week_posted", since=mark)
    assert "bob beat Anonymous player 1–0" in post["text"] and "alice" not in json.dumps(post)
    match = app.export_channel()["matches"][0]
    assert (match["holes_won"], match["finished"]) == ([0, 1], True)


def test_results_wait_for_history_and_a_champion_follows_a_round_that_is_still_open(app, slack):
    slack.invite()
    slack.command("alice", "set holes 18")
    slack.command("alice", "team add Reds <@UALICE> <@UBOB>")
    slack.command("alice", "team add Blues <@UCAROL> <@UDAVE>")
    slack.set_clock("2026-12-27 09:00")
    slack.catch_up()
    for user, score in zip(PLAYERS, (3, 3, 4, 4)):
        slack.share(user, score, delivery="never" if user == "UDAVE" else "now")
    app.settle()
    slack.fault(HISTORY, "429", retry_after=600, count=-1)
    for clock in ("08:00", "08:20"):
        slack.set_clock(f"2026-12-28 {clock}")
        slack.tick()
    wait_until(lambda: slack.posts("standings_posted"), "the standings, which wait no longer")
    assert slack.posts("week_posted") == []
    slack.clear_faults()
    end_waits(app)
    slack.catch_up()
    [post] = slack.posts("week_posted")
    assert "champion team of October–December 2026: Reds" in post["text"]

    slack.command("alice", "correct <@UALICE> yesterday 6")
    slack.catch_up()
    slack.press("alice", "Confirm")
    slack.catch_up()
    [amended] = slack.posts("result_amended")
    assert "won by Blues (before: Reds)" in amended["text"]
    channel = app.export_channel()
    assert channel["quarters"] == [{"last_puzzle": 2021, "players": [], "squads": ["Blues"]}]
    assert channel["squad_weeks"] == [
        {"first_puzzle": 2011, "days_won": {"Reds": 0, "Blues": 1}, "winners": ["Blues"],
         "finished": True},
        {"first_puzzle": MONDAY, "days_won": {"Reds": 0, "Blues": 0}, "winners": [],
         "finished": False}]


def test_zones_that_keep_the_same_time_are_one_team_once_the_organiser_agrees(app, slack):
    slack.invite()
    # Lagos has Berlin's time only in winter.
    for name, zone in {"alice": "Europe/Berlin", "bob": "Europe/Paris", "carol": "Europe/Berlin",
                       "dave": "America/New_York", "erin": "America/Toronto",
                       "frank": "Africa/Lagos", "grace": "Mars/Olympus"}.items():
        slack.add_user(name, tz=zone)
        slack.share(name, 4)
    slack.catch_up()
    asked = json.loads(slack.command("alice", "teams by timezone")["body"])["text"]
    assert "Berlin · alice, bob and carol\nNew York · dave and erin" in asked
    assert "leaves out 2 players" in asked

    slack.add_user("heidi", tz="Africa/Lagos")
    slack.share("heidi", 4)
    slack.catch_up()
    slack.press("alice", "Make these teams")
    app.settle()
    assert app.export_channel()["lineups"] == []
    slack.press("alice", "Make these teams")
    app.settle()
    [lineup] = app.export_channel()["lineups"]
    assert lineup["squads"] == ["Berlin", "Lagos", "New York"] and len(lineup["members"]) == 7


def test_restore_names_what_cannot_be(stack):
    match = {"first_puzzle": MONDAY, "players": ["U1", "U2"], "strokes": [0, 2]}
    lineup = {"first_puzzle": MONDAY, "squads": ["Reds"], "members": []}
    for members, cause in [
        ({"matches": [{**match, "first_puzzle": MONDAY + 1}]}, "must be the puzzle of a Monday"),
        ({"matches": [{**match, "players": ["U1"]}]}, "players: must be a list of two"),
        ({"matches": [match], "byes": [{"first_puzzle": MONDAY, "user": "U2"}]},
         "a match or bye of U2 in the week of 2018 is in the file twice"),
        ({"lineups": [{**lineup, "squads": ["Reds", "reds"]}]}, 'has "reds" twice'),
        ({"lineups": [{**lineup, "squads": ["a\nb"]}]}, "printable characters"),
        ({"lineups": [{**lineup, "squads": [1]}]}, "must be a list of 0 to 12 texts"),
        ({"lineups": [{**lineup, "members": [{"user": "U1", "squad": 1}]}]},
         "members[0].squad: must be the place of one"),
        ({"quarters": [{"last_puzzle": MONDAY, "players": [], "squads": []}]},
         "a quarter's last day"),
    ]:
        path = stack.directory / "file.json"
        path.write_text(json.dumps({"format": 1, "channels": [
            {"team": "T1", "channel": "C1", "submissions": [], "rounds": [], **members}]}))
        assert cause in stack.run("restore", path).stderr


def test_a_quarter_has_champions_though_its_contests_were_turned_off(app, slack):
    start_matches(app, PLAYERS[:2])
    slack.set_clock("2026-12-28 09:00")
    slack.share("alice", 3)
    slack.catch_up()
    slack.command("alice", "set matches off")
    for monday in ("01-04", "01-11", "03-29", "04-05"):
        slack.set_clock(f"2027-{monday} 09:00")
        slack.catch_up()
    _, _, last = slack.posts("week_posted")
    assert "January–March 2027 are won by <@UALICE>" in last["text"]
    assert app.export_channel()["week_posted"] == -1


def test_a_draws_wait_for_history_does_not_use_up_that_of_the_standings(app, slack):
    start_matches(app, PLAYERS[:2])
    slack.set_clock("2026-12-27 09:00")
    slack.catch_up()
    slack.share("alice", 3)
    slack.share("bob", 2, delivery="never")
    app.settle()
    slack.fault(HISTORY, "429", retry_after=600, count=-1)
    for clock in ("00:10", "08:00"):
        slack.set_clock(f"2026-12-28 {clock}")
        wait_until(lambda: slack.tick()["remaining"] == 0, "the tick")
    slack.clear_faults()
    end_waits(app)
    slack.catch_up()
    [standings] = slack.posts("standings_posted")
    assert "1. bob · 2" in standings["text"]


def crown_alice_in_an_open_round(app, slack, matches):
    """She wins by Friday's hole. `matches` is the setting from the week's Tuesday on."""
    slack.set_clock("2027-03-19 09:00")
    slack.invite()
    act(slack, "alice", "set matches on")
    give_past(app, {(player, slack.puzzle() - ago): 4
                    for player in PLAYERS[:2] for ago in (1, 2, 3)})
    play(slack, *[{}] * 4)
    act(slack, "alice", f"set matches {matches}")
    play(slack, *[{}] * 3, {"alice": 3, "bob": 4}, {}, {"alice": 3, "bob": 3})
    assert "January–March 2027 are won by <@UALICE>" in slack.posts("week_posted")[-1]["text"]


@pytest.mark.parametrize("matches", ["on", "off"])
def test_a_day_off_in_an_open_round_changes_a_quarters_champion(app, slack, matches):
    crown_alice_in_an_open_round(app, slack, matches)
    act(slack, "alice", "skip 26 March")
    slack.catch_up()
    [amendment] = amendments(slack)
    assert "won by nobody (before: alice)" in amendment


@pytest.mark.parametrize("matches", ["on", "off"])
def test_a_ruling_on_an_open_round_asks_before_it_changes_a_quarters_champion(app, slack, matches):
    crown_alice_in_an_open_round(app, slack, matches)
    assert "would change who won" in act(slack, "alice", "correct <@UBOB> friday 1")
    slack.catch_up()
    assert app.export_channel()["quarters"][0]["players"] == ["UALICE"]
    slack.press("alice", "Confirm")
    slack.morning()
    [amendment] = amendments(slack)
    assert "won by bob (before: alice)" in amendment
    assert app.export_channel()["quarters"][0]["players"] == ["UBOB"]


def test_a_week_that_is_skipped_after_its_draw_is_no_drawn_match(app, slack):
    start_matches(app, PLAYERS[:2])
    slack.set_clock("2026-12-28 09:00")
    slack.catch_up()
    act(slack, "alice", "skip 28 Dec to 3 Jan")
    assert "every day of the week is off" in act(slack, "alice", "match")
    slack.set_clock("2027-01-04 09:00")
    slack.catch_up()
    assert "had no holes with" in act(slack, "alice", "matches last")


def test_a_player_typed_without_an_at_does_not_become_part_of_a_teams_name(app, slack):
    slack.share("alice", 3)
    slack.catch_up()
    for text in ("team add Reds alice", "team add Reds Alice <@UBOB>", 'team add "Reds" alice'):
        assert "type @ and pick them" in slack.command("alice", text)["body"]
    for text in ('team add "Team Alice"', "team add Team Alice <@UBOB>", "team add New York"):
        slack.command("alice", text)
    [lineup] = app.export_channel()["lineups"]
    assert lineup["squads"] == ["Team Alice", "New York"] and len(lineup["members"]) == 1
