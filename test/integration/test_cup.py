"""The Cup where transcripts cannot look: replicas, upgrades, erasure, export and its picture."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import Stack, wait_until
from harness.past import fill_past

RELEASE = Path(__file__).parents[1] / "upgrade/0006.sql"
NEW_YEAR = "2027-01-01 08:00"


def play_december(slack, *days):
    """Rounds of one hole from 21 December, each with its result. Alice wins, unless told."""
    slack.command("alice", "set holes 1")
    for day in days or [{"alice": 3, "bob": 4}] * 2:
        for user, score in day.items():
            slack.share(user, score)
        slack.settle()
        slack.morning()


def standings(cup):
    return [(each["user"], each["points"], each["rounds_due"]) for each in cup["standings"]]


@pytest.mark.concurrent
def test_two_replicas_announce_a_quiet_channels_cup_once(stack):
    stack.start_servers(2)
    slack = stack.slack
    slack.set_clock("2026-12-01 09:00")
    play_december(slack)
    slack.set_clock("2027-01-01 07:59")
    slack.catch_up()
    assert slack.posts("cup_finished") == []
    slack.set_clock(NEW_YEAR)
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda replica: slack.tick(replica=replica), (0, 1, 0, 1)))
    slack.catch_up()
    slack.morning()
    [post] = slack.posts("cup_finished")
    assert "<@UALICE> is the champion" in post["text"]
    [picture] = [call for call in slack.calls(method="files.getUploadURLExternal")
                 if "cup-2026-12-31.png" in json.dumps(call)]
    assert "1. alice, 10.00 points a round, in the lead from round 1 on" in json.dumps(picture)


def test_days_away_and_newcomers_survive_a_restore(app, slack, tmp_path):
    slack.command("bob", "away until tuesday")
    play_december(slack, {"alice": 3, "bob": 4}, {"alice": 3, "carol": 2}, {"alice": 3, "bob": 2})
    slack.command("alice", "set cup year")
    slack.settle()
    exported = app.export()
    [cup] = exported["channels"][0]["cups"]
    assert standings(cup) == [("UBOB", 17, 2), ("UALICE", 24, 3), ("UCAROL", 10, 2)]
    assert (cup["announced"], cup["winners"]) == (False, [])
    file = tmp_path / "export.json"
    (tmp_path / "other").mkdir()
    with Stack(app.database.create_database(), tmp_path / "other") as other:
        cup["standings"][0]["points"] += 1
        file.write_text(json.dumps(exported))
        assert "makes 17 `points`" in other.run("restore", file).stderr
        cup["standings"][0]["points"] -= 1
        file.write_text(json.dumps({**exported, "channels": [
            {**exported["channels"][0], "cups": [{**cup, "standings": []}]}]}))
        assert "must have a player who played" in other.run("restore", file).stderr
        file.write_text(json.dumps(exported))
        assert other.run("restore", file).returncode == 0
        assert other.export()["channels"] == exported["channels"]


def test_a_released_database_shows_its_past_cups_and_posts_none(stack):
    slack = stack.slack
    stack.sql(RELEASE.read_text("utf-8"))
    stack.sql("""
        DELETE FROM rounds WHERE number = 2;
        DELETE FROM shares WHERE puzzle > (SELECT puzzles[cardinality(puzzles)] FROM rounds);
        INSERT INTO rounds VALUES ('T1', 'CWORDLE', 2, '{2014}', true, true),
                                  ('T1', 'CWORDLE', 3, '{2015}', true, true);
        UPDATE channels SET announced_rounds = 3, announced_through = 2015, played_days = '{}';
        INSERT INTO cards VALUES ('T1', 'CWORDLE', 2, 'UBOB', '{2}', 2, true),
            ('T1', 'CWORDLE', 3, 'UBOB', '{2}', 2, true),
            ('T1', 'CWORDLE', 3, 'UALICE', '{2}', 2, true);
        INSERT INTO shares SELECT team, channel, player, n, n, 2012 + number,
                                  'played', 2, false, true
        FROM (SELECT *, row_number() OVER () AS n FROM cards WHERE number > 1) c
        """)
    slack.set_clock("2027-01-05 09:00")
    stack.start_server()

    def answer(text):
        return json.loads(slack.command("alice", text)["body"])["text"]

    assert "recounting" in answer("cup last")
    slack.catch_up()
    slack.morning()
    assert "20 points in 2 rounds · champion" in answer("cup last") == answer("cup dec")
    assert "December 2026 · alice · won" in answer("cup 2026")
    assert "amended" not in answer("cup last") + answer("history")
    assert "Cups won *1*" in slack.command("alice", "stats")["body"]
    [cup] = stack.export_channel()["cups"]
    assert (cup["announced"], cup["winners"], cup["rounds"]) == (False, ["UALICE"], [1, 3])
    assert slack.posts("cup_finished") + slack.posts("result_amended") == []


def test_the_running_cup_takes_in_earlier_rounds_and_compares_with_the_last(app, slack):
    fill_past(app, 12, 30)
    slack.catch_up()
    slack.set_clock(NEW_YEAR)
    slack.catch_up()
    *past, december = app.export_channel()["cups"]
    assert [number for cup in [*past, december] for number in cup["rounds"]] == list(range(1, 31))
    assert all(cup["historic"] for cup in past) and december["announced"]
    [post] = slack.posts("cup_finished")
    assert "Most improved: Player" in post["text"] and "Played every hole" in post["text"]


def test_a_large_table_is_cut_in_private_and_whole_in_the_channel(app, slack):
    fill_past(app, 200, 3)
    slack.add_user("p200")
    private = slack.command("p200", "cup")["body"]
    assert " of 200" in private and "Player 200 · " in private
    mark = slack.mark()
    slack.press("p200", "Show to channel")
    slack.settle()
    told = "\n".join(post["text"] for post in slack.activity(mark, kind="post"))
    assert told.count(" points a round · ") == 200


def test_an_erased_champion_stays_the_champion(app, slack):
    play_december(slack, {"alice": 3, "bob": 4})
    slack.share("alice", 1)
    slack.share("bob", 4)
    slack.settle()
    slack.fault("chat.postMessage", "error", error="not_in_channel", count=-1)
    slack.set_clock(NEW_YEAR)
    slack.tick()
    wait_until(lambda: len(app.sql("SELECT FROM held_posts")) == 2, "both posts to be held")
    slack.settle()
    slack.command("alice", "forget-me")
    slack.press("alice", "Erase me")
    slack.settle()
    slack.clear_faults()
    mark = slack.mark()
    slack.invite("bob")
    slack.catch_up()
    told = " ".join(post["text"] for post in slack.activity(mark, kind="post"))
    assert "points a round: 1. Anonymous player 10.00" in told
    assert "Anonymous player is the champion" in told, told
    assert "alice" not in told.lower()
    [cup] = app.export_channel()["cups"]
    assert cup["announced"] and cup["winners"][0].startswith("ANON")
