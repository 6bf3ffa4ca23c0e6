"""What the transcripts of side games cannot show."""

import json
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from golf_support import envelope, every_row, message
from harness import Distance, share_text
from harness.sandbox import instant

MONDAY = 2011
PLAYERS = ("alice", "bob", "carol")


def zip_share(seconds, day=MONDAY):
    return f"Zip #{day - 1367} | {seconds // 60}:{seconds % 60:02} 🏁"


def all_games(day):
    grid = "\n".join(square * 4 for square in "🟨🟩🟦🟪")
    return (f"Connections\nPuzzle #{day - 722}\n{grid}\nStrands #{day - 988}\n“Hi”\n🔵🟡🔵💡\n🔵\n"
            f"Queens #{day - 1046} | 1:00\nTango #{day - 1206} | 2:00\n{zip_share(30, day)}")


def side_scores(stack, channel="CWORDLE"):
    return [(row["user"], row["game"], row["date"], row["score"])
            for row in stack.export_channel(channel)["side_scores"]]


@pytest.fixture
def games(slack):
    slack.command("alice", "set games all")
    slack.settle()
    return slack


def test_no_side_share_changes_anything_of_golf(app, slack):
    """Two channels play the same golf into the next month, and one of them side games as well."""
    busy, plain = slack.add_channel("busy"), slack.add_channel("plain")
    slack.set_clock("2026-12-27 09:00")
    for channel in (busy, plain):
        for setting in ("games all", "holes 2"):
            slack.command("alice", f"set {setting}", channel=channel)
    for day, golfers in enumerate((3, 2, 0, 3, 1, 0, 2), start=MONDAY + 6):
        now = slack.now()
        for number, player in enumerate(PLAYERS[:golfers]):
            text = share_text(day, 2 + (day + number) % 4)
            slack.say(player, text, channel=plain, ts=f"{now}.{number:06}")
            slack.say(player, f"{all_games(day)}\n{text}", channel=busy, ts=f"{now}.{number:06}")
        for player in ("dave", "erin"):
            slack.say(player, all_games(day), channel=busy)
        slack.settle()
        slack.morning()

    def without_side_scores(channel):
        exported = app.export_channel(channel)
        assert len(exported.pop("side_scores")) == (5 * (11 + 14) if channel == busy else 0)
        for each in exported["formats"]:
            del each["since"]  # the commands were typed one after the other
        return {**exported, "channel": None, "presence_at": None}

    assert len(app.export_channel(plain)["rounds"]) == 3
    assert app.export_channel(plain)["cups"][0]["winners"] != []
    assert without_side_scores(busy) == without_side_scores(plain)
    assert len(slack.posts("side_games_posted", channel=busy)) == 2  # after the days without golf


def test_a_game_that_is_off_leaves_no_trace(app, slack):
    slack.say("alice", all_games(MONDAY))
    assert every_row(app) == []
    slack.command("alice", "set games mini")
    slack.settle()
    before, calls = every_row(app), slack.calls()
    assert slack.say("bob", all_games(MONDAY))["status"] == 200
    slack.settle()
    assert (every_row(app), slack.calls()) == (before, calls)


def test_chat_and_bots_cost_no_transaction_and_a_page_of_history_a_few_trips(stack):
    with Distance(stack.database) as far:
        stack.start_server(DATABASE_URL=far.url)
        slack = stack.slack
        slack.command("alice", "set games all")
        slack.catch_up()
        far.transactions.clear()
        slack.say("alice", "is Strands #1023 worth it? Zip #644 at 12:30 then")
        slack.say("alice", zip_share(30), extra={"bot_id": "B1"})
        assert far.round_trips("FROM channels") == []
        for number in range(30):
            player = slack.add_user(f"p{number}")
            slack.say(player, all_games(MONDAY), delivery="never")
            slack.say(player, zip_share(5), delivery="never")
        far.milliseconds = 20
        slack.midnight()
        far.milliseconds = 0
        [page] = far.round_trips("INSERT INTO side_scores")
        assert page <= 7
        assert [score for _, game, _, score in side_scores(stack) if game == "zip"] == [30] * 30
        assert len(side_scores(stack)) == 150 and slack.calls(method="reactions.add") == []
        stack.server.stop()


def test_200_shares_in_one_channel_are_all_taken_at_the_first_try(stack):
    with Distance(stack.database) as far, ThreadPoolExecutor(200) as threads:
        stack.start_server(DATABASE_URL=far.url)
        stack.slack.command("alice", "set games zip")
        stack.slack.catch_up()
        now = stack.slack.now()
        events = [message(f"{now}.{number:06}", zip_share(30), user=f"UP{number}")
                  for number in range(200)]
        far.milliseconds = 30
        answers = list(threads.map(lambda event: stack.server.signed(envelope(event)), events))
        far.milliseconds = 0
        assert [answer.status for answer in answers] == [200] * 200
        assert len(side_scores(stack)) == 200
        assert sum(far.round_trips("INSERT INTO side_scores")) < 100
        stack.server.stop()


def test_the_morning_after_a_long_break_covers_the_last_day_played(app, games):
    games.say("bob", zip_share(30))
    games.say("carol", zip_share(40))
    games.command("alice", "skip 22 Dec to 10 Jan")
    for _ in range(2):
        games.advance(days=9)
        games.catch_up()
    games.set_clock("2027-01-10 12:00")
    games.catch_up()
    assert games.posts("side_games_posted") == []
    games.morning()
    [post] = games.posts("side_games_posted")
    assert "21 Dec" in post["text"] and "0:30 by bob" in post["text"]
    games.morning()
    assert app.sql("SELECT FROM channels WHERE due_at IS NOT NULL") == []


def test_no_puzzle_that_outlasts_the_morning_is_lost_to_a_weekend(games):
    """In Paris, Thursday's is open until 09:00 on Friday."""
    for setting in ("timezone Paris", "weekends off"):
        games.command("alice", f"set {setting}")
    for day in range(1, 10):
        games.set_clock(f"2026-12-{21 + day} 03:00")  # noon in Paris
        for player in PLAYERS:
            games.say(player, zip_share(30, MONDAY + day))
        games.settle()
        games.set_clock(f"2026-12-{21 + day} 23:00")
        games.catch_up()
    assert [re.findall(r"Zip for (\d+) Dec", post["text"])
            for post in games.posts("side_games_posted")] == [
        ["22"], ["23"], ["24", "25"], ["28"], ["29"]]


def test_a_missed_share_that_was_edited_days_later_counts_as_first_sent(app, games):
    """Unless its player has another score for that puzzle."""
    edited = {"edited": {"ts": f"{instant('2026-12-23 09:00')}.000000"}}
    for player in ("bob", "carol"):
        games.say(player, zip_share(30), delivery="never", extra=edited)
    games.say("carol", zip_share(40), delivery="never")
    games.set_clock("2026-12-23 12:00")
    games.catch_up()
    assert [score for *_, score in side_scores(app)] == [30, 40]


def test_a_share_belongs_to_the_day_it_was_sent_however_late_it_comes(app, games):
    held = games.say("bob", zip_share(30), delivery="held", ts=f"{instant('2026-12-22 23:59')}.1")
    games.set_clock("2026-12-30 12:00")
    games.say("carol", zip_share(30), ts=f"{instant('2026-12-23 00:00')}.1")
    games.deliver(held)
    assert side_scores(app) == [("UBOB", "zip", "2026-12-21", 30)]


def test_the_forgotten_stay_so(app, games):
    games.fault("reactions.add", "429", retry_after=600, count=-1)
    sent = games.say("bob", zip_share(30))
    games.command("bob", "forget-me")
    games.press("bob", "Erase me")
    games.settle()
    games.deliver(sent)
    games.say("carol", zip_share(40), delivery="never")
    games.morning()
    assert side_scores(app) == [("UCAROL", "zip", "2026-12-21", 40)]
    assert "UBOB" not in "".join(every_row(app)) and sent["ts"] not in "".join(every_row(app))


def test_scores_follow_a_new_id(app, games):
    games.say("bob", zip_share(30))
    held = games.say("carol", zip_share(40), delivery="held")
    games.control("change_channel_id", new_id="CMOVED")
    games.deliver(held)
    assert [score for *_, score in side_scores(app, "CMOVED")] == [30, 40]
    assert app.sql("SELECT channel, total FROM side_totals ORDER BY 2") == [
        ("CMOVED", 30), ("CMOVED", 40)]


def test_the_last_releases_button_still_shows_leaders(games):
    games.say("bob", zip_share(30))
    games.command("alice", "games")
    games.press("alice", "Show to channel",
                override={"action_id": "side:show:leaders", "value": "zip month"})
    games.settle()
    [post] = games.posts("answer_shown")
    assert "leaders in Zip" in post["text"] and "1 day won" in post["text"]


def test_six_crowded_boards_fit_one_message(app, games):
    for number in range(12):
        player = games.add_user(f"p{number}", display_name="<!here>" + "李" * 70)
        games.say(player, all_games(MONDAY))
    games.settle()
    text = json.loads(games.command("alice", "games")["body"])["text"]
    assert "<!here>" not in text and text.count("of 12.") == 5
    games.morning()
    [post] = games.posts("side_games_posted")
    assert post["text"].count("12 played") == post["text"].count("by 12 players") == 5


def test_with_many_games_the_least_played_go_in_the_thread(games):
    others = (f"Crossclimb #{MONDAY - 1046} | 1:00\nMini Sudoku #{MONDAY - 1514} | 1:00\n"
              f"#Worldle #{MONDAY - 216} 2/6\n#Tradle #{MONDAY - 260} 2/6\n")
    for player in PLAYERS:
        games.say(player, f"#waffle{MONDAY - 216} 1/5")
    for player in PLAYERS[:2]:
        games.say(player, others + all_games(MONDAY))
    games.morning()
    post, thread = (each["text"] for each in games.posts() if " played" in each["text"])
    assert post.count(" played") == thread.count(" played") == 5
    assert "Waffle" in post and "5 more results are in the thread" in post


def test_of_two_edits_in_one_second_the_first_counts_in_either_order(app, games):
    sent = int(games.now())
    versions = [message(f"{sent}.000001", text) for text in ("soon", zip_share(97), zip_share(5))]
    for version in versions[1:]:
        version["edited"] = {"ts": f"{sent + 1}.000000"}
    for new in (2, 1):
        edit = {"type": "message", "subtype": "message_changed", "channel": "CWORDLE",
                "ts": f"{sent + 1}.00000{new}", "message": versions[new],
                "previous_message": versions[new - 1]}
        assert app.server.signed(envelope(edit)).status == 200
    games.morning()
    assert [score for *_, score in side_scores(app)] == [97]
    assert len(games.calls(method="reactions.add")) == 1


@pytest.mark.parametrize("game, scores", [("connections", (0, 1, 2, 4, 4)), ("zip", (8, 9, 10, 70)),
                                          ("waffle", (5, 4, 0, -1, -1))])
def test_days_won_follow_the_stored_scores(app, games, game, scores):
    """`scores` is best first. Long periods come from totals, which must follow every change."""
    dice = random.Random(game)
    rows = ", ".join(f"({day}, 'U{player}', {dice.choice(scores)})" for player in range(3)
                     for day in range(MONDAY - 400, MONDAY + 2))
    app.sql(f"""INSERT INTO side_scores SELECT 'T1', 'CWORDLE', day, '{game}', player, score, 1, 1,
                    NULL, false, false, true FROM (VALUES {rows}) v (day, player, score);
                UPDATE side_scores SET struck = true WHERE day % 7 = 0 AND player = 'U0';
                UPDATE side_scores SET score = {scores[1]} WHERE day % 5 = 0 AND player = 'U1';
                DELETE FROM side_scores WHERE day % 11 = 0 AND player = 'U2'""")
    for period, first, last in (("all", 0, MONDAY), ("2025", 1292, 1656), ("year", 1657, MONDAY),
                                ("last month", 1961, 1990), ("january", 1657, 1687),
                                ("last week", MONDAY - 7, MONDAY - 1)):
        stored = app.sql("SELECT day, player, score FROM side_scores"
                         f" WHERE NOT struck AND day BETWEEN {first} AND {last}")
        best = {day: min((score for other, _, score in stored if other == day), key=scores.index)
                for day, _, _ in stored}
        expected = {}
        for day, player, score in stored:
            won, played = expected.get(player, (0, 0))
            lost = game != "zip" and score == scores[-1]
            expected[player] = (won + (score == best[day] and not lost), played + 1)
        text = json.loads(games.command("alice", f"leaders {game} {period}")["body"])["text"]
        assert {player: (int(won), int(played)) for player, won, played in re.findall(
            r"(U\d) · (\d+) days? won .* in (\d+) game", text)} == expected


def test_they_have_a_csv_of_their_own(app, games):
    games.rename("bob", "=1+1")
    sent = games.say("bob", zip_share(75))
    games.say("carol", zip_share(40))
    games.command("alice", "void zip <@UCAROL>")
    games.settle()
    assert app.run("export", "--side-csv").stdout.splitlines() == [
        "team,channel,user,name,date,game,score,corrected,ts",
        f'"T1","CWORDLE","UBOB","\'=1+1",2026-12-21,zip,75,false,{sent["ts"]}']
    assert len(app.run("export", "--csv").stdout.splitlines()) == 1


SCORE = {"user": "U1", "game": "connections", "date": "2026-12-25", "score": 1}


def restore(stack, **fields):
    path = stack.directory / "export.json"
    path.write_text(json.dumps({"format": 1, "channels": [
        {"team": "T1", "channel": "CWORDLE", "submissions": [], "rounds": [], **fields}]}))
    return stack.run("restore", path)


def test_restore_takes_the_barest_score_and_names_what_is_wrong_with_others(stack):
    for fields, complaint in (
            ({"games": "chess"}, "games: must be names"),
            ({"side_scores": [{**SCORE, "game": "chess"}]}, "game: must be the name"),
            ({"side_scores": [{**SCORE, "date": "2026-02-30"}]}, "date: must be a date"),
            ({"side_scores": [{**SCORE, "date": "tomorrow"}]}, "date: must be a date"),
            ({"side_scores": [{**SCORE, "score": 5}]}, "score: must be from 0 to 4"),
            ({"side_scores": [SCORE], "side_strikes": [SCORE]}, "connections of U1 on 2026-12-25")):
        done = restore(stack, **fields)
        assert done.returncode == 1 and complaint in done.stderr
    assert restore(stack, games="Zip, connections", side_scores=[SCORE]).stderr == ""
    assert side_scores(stack) == [tuple(SCORE.values())]
    assert stack.export_channel()["games"] == "connections zip"


def test_the_mini_and_mini_sudoku_are_told_apart(app, slack):
    slack.command("alice", "set games Mini Sudoku")
    assert app.export_channel()["games"] == "sudoku"
    [advice] = re.findall("`/wordle (set .*?)`",
                          json.loads(slack.command("alice", "games mini")["body"])["text"])
    slack.command("alice", advice)
    both = app.export_channel()["games"]
    assert sorted(both.split()) == ["mini", "sudoku"]
    slack.command("alice", f"set games {both}")
    assert app.export_channel()["games"] == both


def test_a_lost_waffle_is_restored_and_a_channel_with_the_first_six_gains_no_game(stack):
    six = "connections strands mini queens tango zip"
    lost = {**SCORE, "game": "waffle", "score": -1}
    assert restore(stack, games=six, side_scores=[lost]).stderr == ""
    assert side_scores(stack) == [tuple(lost.values())]
    assert stack.export_channel()["games"] == six
