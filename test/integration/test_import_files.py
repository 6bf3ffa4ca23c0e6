"""Scores from files: by the command line, and through Slack."""

import json
import re
import time
from contextlib import closing
from datetime import date, timedelta

import pytest
from delivery_support import hurry
from harness.process import wait_until
from harness.sandbox import file_of, instant

FIRST = 1955  # Monday 26 October 2026
TODAY = 2011
SHEET = {"Ada": "333333444X", "Bob": "444444222.", "Mei": "5555555555"}


def table(scores, first=FIRST):
    """`scores` gives each name a character for each day, or a dot for one not played."""
    return "".join(["Player,Puzzle,Score\n"] + [
        f"{name},{day},{score}\n" for name, marks in scores.items()
        for day, score in enumerate(marks, first) if score != "."]).encode()


def run_import(app, contents, *options):
    path = app.directory / "scores.csv"
    path.write_bytes(contents)
    return app.run("import", "--team", "T1", "--channel", "CWORDLE", *options, path)


def stored(app):
    """As for table(), by name for a guest and else by id."""
    exported = app.export()
    names = {person["user"]: person["name"] for workspace in exported["workspaces"]
             for person in workspace["people"] if person["user"].startswith("GUEST")}
    scores = {}
    for each in (each for channel in exported["channels"] for each in channel["submissions"]):
        player = names.get(each["user"], each["user"])
        scores[player] = scores.get(player, "") + str(each["score"]).replace("7", "X")
    return scores


def act(app, action, *arguments, **fields):
    """All that the bot then says, in one text."""
    mark = app.slack.mark()
    assert action(*arguments, **fields)["status"] == 200
    app.settle()
    return "\n".join(entry.get("text") or json.dumps(entry.get("view", entry.get("errors", "")))
                     for entry in app.slack.activity(since=mark))


@pytest.fixture
def league(app, slack):
    slack.invite()
    app.settle()
    return app


def test_the_operator_previews_imports_twice_and_merges(league, slack):
    app = league
    previewed = run_import(app, table(SHEET), "--player", "bob=UBOB")
    assert previewed.returncode == 0, previewed.stderr
    for part in ("29 scores from 26 Oct 2026 to 4 Nov 2026, with 1 failure", "Nothing was stored",
                 "Ada · 10 scores · a guest [GUEST", "Bob · 9 scores · matched to UBOB",
                 "3 rounds and 1 Cup"):
        assert part in previewed.stdout
    assert stored(app) == {}

    assert run_import(app, table(SHEET), "--player", "bob=UBOB", "--yes").returncode == 0
    slack.catch_up()
    before = app.export()
    assert "gains 0 scores" in run_import(app, table(SHEET), "--yes").stdout
    assert app.export() == before
    assert stored(app) == {"Ada": "333333444X", "UBOB": "444444222", "Mei": "5555555555"}
    assert len(slack.posts("scores_imported")) == 1
    assert "Cups won *1*" in slack.command("bob", "stats ada")["body"]

    assert "Ada, Mei" in act(app, slack.command, "alice", "merge Eve <@UCAROL>")
    assert "can change what was imported" in act(app, slack.command, "bob", "merge Ada me")
    assert "guest Ada to <@UCAROL>" in act(app, slack.command, "alice", "merge ada <@UCAROL>")
    assert "gains 0 scores" in run_import(app, table(SHEET), "--yes").stdout
    assert "takes over" in run_import(app, table(SHEET), "--player", "Mei=UDAVE", "--yes").stdout
    assert set(stored(app)) == {"UBOB", "UCAROL", "UDAVE"}
    assert app.export_channel()["cups"][0]["winners"] == ["UCAROL"]
    assert not app.sql("SELECT FROM people WHERE player LIKE 'GUEST%%'")


@pytest.mark.parametrize("options, status, complaint", [
    (["--player", "Eve=UBOB"], 1, "no score of 'Eve'"),
    (["--player", "Ada=alice"], 2, "a Slack id"),
    (["--channel", "#wordle"], 2, "Slack's ids")])
def test_a_mistaken_option_stores_nothing(app, options, status, complaint):
    refused = run_import(app, table(SHEET), "--yes", *options)
    assert refused.returncode == status and complaint in refused.stderr
    assert app.export()["channels"] == []


def test_the_forgotten_stay_out_and_a_guest_pings_nobody(league, slack):
    app = league
    sheet = table({"<!here> *Ada*": "333", "Robert": "444", "Mei": "555"})
    run_import(app, sheet, "--player", "Robert=UBOB", "--yes")
    [(mei,)] = app.sql("SELECT player FROM people WHERE name = 'Mei'")
    for user in (mei, "UBOB"):
        assert app.run("forget", "--team", "T1", "--user", user, "--yes").returncode == 0
    before = stored(app)
    again = run_import(app, sheet + b"Mei,1960,2\n", "--yes")
    assert again.stdout.count("that name asked to be forgotten") == 2
    assert stored(app) == before and "Mei" not in json.dumps(app.export())

    said = act(app, slack.command, "alice", "correct ada 26 Oct 2")
    assert "&lt;!here&gt; ∗Ada∗'s score" in said
    assert not re.search("(<@|'user': ')GUEST|<!here", str(slack.calls()))


def test_a_forgotten_id_does_not_come_back_as_the_guest_of_its_name(league, slack):
    app = league
    sheet = b"user,name,puzzle,score\nUBOB,Robert,1298,4\n"
    run_import(app, sheet, "--yes")
    assert app.run("forget", "--team", "T1", "--user", "UBOB", "--yes").returncode == 0
    again = run_import(app, sheet + b"UBOB,Robert,1299,3\n", "--yes").stdout
    assert "asked to be forgotten" in again and "gains 0 scores" in again
    for choice in ("Bobby=guest", "Bobby=UCAROL"):
        chosen = run_import(app, sheet.replace(b"Robert", b"Bobby"), "--player", choice, "--yes")
        assert "gains 0 scores" in chosen.stdout


def test_a_forgotten_guest_does_not_come_back_in_another_spelling(league):
    run_import(league, table({"José": "333", "Mei": "444"}), "--yes")
    for guest, in league.sql("SELECT player FROM people WHERE name IN ('José', 'Mei')"):
        assert league.run("forget", "--team", "T1", "--user", guest, "--yes").returncode == 0
    run_import(league, table({"Jose": "333", "@Mei": "444", "Guest": "5"}), "--yes")
    assert [name for name in stored(league) if not name.startswith("ANON")] == ["Guest"]


def test_the_forgotten_do_not_come_back_under_a_name_that_no_file_had_before(league, slack):
    app = league
    slack.add_user("bob", real_name="Robért Smith")
    act(app, slack.share, "bob", 3)
    assert app.run("forget", "--team", "T1", "--user", "UBOB", "--yes").returncode == 0
    sheet = table({"BOB": "3", "Robert Smith": "4", "Anonymous player": "5", "Robert": "6"})
    said = run_import(app, sheet, "--yes").stdout
    assert said.count("since someone of that name asked to be forgotten") == 3
    assert "I skip 3 scores of people who asked" in said
    assert [name for name in stored(app) if not name.startswith("ANON")] == ["Robert"]
    own = run_import(app, app.run("export", "--csv").stdout.encode()).stdout
    assert "matched to Anonymous player" in own and "gains 0 scores" in own


def test_a_guest_is_named_in_a_rivalry_and_a_merge_says_if_it_disqualifies(league, slack):
    app = league
    run_import(app, table({"Ada": "3", "Bob": "4"}), "--player", "Bob=UBOB", "--yes")
    assert "against Ada" in act(app, slack.command, "bob", "vs Ada")
    act(app, slack.command, "alice", "disqualify Ada from 1 Dec 2026")
    assert "disqualification with them" in act(app, slack.command, "alice", "merge Ada <@UCAROL>")


def test_a_file_of_side_scores_claims_no_rounds(league, slack):
    run_import(league, table(SHEET), "--yes")
    said = run_import(league, b"Puzzle,Player,Connections\n1298,Bob,0\n", "--yes").stdout
    league.settle()
    assert "gains 1 score." in said and "round" not in said
    assert "round" not in slack.posts("scores_imported")[-1]["text"]


def test_undo_leaves_the_side_games_that_players_shared_themselves(league, slack):
    app = league
    perfect = "Connections\nPuzzle #{}\n🟨🟨🟨🟨\n🟩🟩🟩🟩\n🟦🟦🟦🟦\n🟪🟪🟪🟪"
    slack.command("alice", "set games connections")
    slack.say("bob", perfect.format(576), ts=f"{instant('2025-01-07 18:00')}.000100",
              delivery="never")
    sheet = f"Puzzle,Player,Connections\n1298,Bob,0\n1299,Bob,2\n{TODAY},Bob,0\n"
    assert "gains 3" in run_import(app, sheet.encode(), "--player", "Bob=UBOB", "--yes").stdout
    act(app, slack.command, "alice", "import")
    slack.advance(minutes=1)
    act(app, slack.say, "bob", perfect.format(576 + TODAY - 1298))
    act(app, slack.command, "alice", "import undo")
    assert app.sql("SELECT day, score FROM side_scores ORDER BY 1") == [(1298, 0), (TODAY, 0)]


def test_the_operator_is_asked_whether_the_year_comes_first(app):
    sheet = b"Date,Ada\n25/01/24,4\n"
    asked = run_import(app, sheet)
    assert asked.returncode == 1
    for part in ("the day or the year first?", "25 January 2024 or 24 January 2025", "ymd"):
        assert part in asked.stdout + asked.stderr
    answered = run_import(app, sheet, "--dates", "ymd").stdout
    assert "24 Jan 2025" in answered and "Dates have the year first" in answered


def test_a_share_in_the_history_replaces_a_files_score_and_the_report_says_so(league, slack):
    app = league
    for day, score in (("07", 5), ("08", 3)):
        slack.share("bob", score, ts=f"{instant(f'2025-01-{day} 12:00')}.000100", delivery="never")
    run_import(app, table({"Bob": "234"}, 1298), "--player", "Bob=UBOB", "--yes")
    said = act(app, slack.command, "alice", "import")
    assert "I replaced 1 score from an imported file" in said and "skipped" not in said
    assert "0 new scores" in said and stored(app) == {"UBOB": "534"}
    assert "replaced" not in act(app, slack.command, "alice", "import")
    act(app, slack.command, "alice", "import undo")
    assert stored(app) == {"UBOB": "53"}


def begin_a_long_preview(app, sender):
    """It lasts until the table `gate` is emptied."""
    app.sql("CREATE TABLE gate AS SELECT 1; CREATE FUNCTION dawdle() RETURNS trigger"
            " LANGUAGE plpgsql AS $$ BEGIN WHILE EXISTS (SELECT FROM gate) LOOP"
            " PERFORM pg_sleep(0.05); END LOOP; RETURN NEW; END $$;"
            "CREATE TRIGGER dawdle BEFORE INSERT ON shares FOR EACH ROW"
            " WHEN (NEW.imported_at IS NOT NULL) EXECUTE FUNCTION dawdle()")
    app.slack.command(sender, "import file")
    app.slack.submit(sender, file=file_of(table(SHEET)))
    wait_until(lambda: app.sql("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
                               " AND datname = current_database()"), "the preview")


def test_a_long_preview_cannot_be_claimed_and_lets_its_sender_be_forgotten(league, slack):
    app = league
    slack.add_user("dana", is_admin=True)
    begin_a_long_preview(app, "dana")
    assert app.sql("SELECT FROM lanes WHERE lane LIKE 'file%%' FOR UPDATE SKIP LOCKED") == []
    slack.command("dana", "forget-me")
    assert slack.press("dana", "Erase me")["status"] == 200
    assert len(app.sql("SELECT FROM erasures")) > 0
    app.sql("DELETE FROM gate")
    wait_until(lambda: app.sql("SELECT FROM lanes") == [], "the lane to go")
    assert app.sql("SELECT FROM waiting_imports") == []


def test_shares_that_a_long_preview_turns_away_are_not_lost(league, slack):
    app = league
    slack.share("alice", 2)
    app.settle()
    begin_a_long_preview(app, "alice")
    retried, never_retried = slack.share("bob", 4), slack.share("carol", 5)
    assert (retried["status"], never_retried["status"]) == (503, 503)
    app.sql("DELETE FROM gate")
    app.settle()
    assert slack.deliver(retried)["status"] == 200
    assert stored(app) == {"UALICE": "2", "UBOB": "4"}
    slack.morning()
    assert stored(app) == {"UALICE": "2", "UBOB": "4", "UCAROL": "5"}
    assert all(each["counted"] for each in app.export_channel()["submissions"])


def test_a_file_goes_on_as_soon_as_its_channel_is_unlocked(league, slack):
    with closing(league.database.connect()) as holder:
        holder.cursor().execute("SELECT FROM channels FOR UPDATE")
        slack.send_file("alice", table(SHEET))
        time.sleep(8)  # many tries, but far from the end of its lease
    wait_until(lambda: "Change a match" in str(slack.calls()), "the preview")


def test_the_organiser_hears_if_the_database_refuses_the_scores(league, slack):
    app = league
    app.sql("ALTER TABLE shares ADD CHECK (imported_at IS NULL)")
    slack.send_file("alice", table(SHEET))
    hurry(app)
    assert "would not take the scores" in str(slack.calls())


def test_a_gap_in_an_announced_round_is_filled_and_undone(league, slack):
    app = league
    slack.command("alice", "set holes 1")
    slack.share("alice", 4)
    slack.share("bob", 5)
    slack.share("dave", 1)
    slack.command("alice", "void <@UDAVE>")
    slack.morning()
    slack.share("bob", 3)
    sheet = table({"alice": "12", "Carol": "32", "dave": "1."}, TODAY)
    said = act(app, slack.send_file, "alice", sheet)
    assert "gains 3 scores" in said and "Round 1: won by carol (before: alice)" in said
    assert "imported 3 scores" in act(app, slack.press, "alice", "Import")
    assert len(slack.posts("result_amended")) == 1
    assert stored(app) == {"UALICE": "42", "UBOB": "53", "UCAROL": "32"}

    slack.share("carol", 6)
    assert "would change who won" in act(app, slack.command, "alice", "import undo")
    assert stored(app)["UCAROL"] == "32"
    assert "with its 3 scores" in act(app, slack.press, "alice", "Confirm")
    assert stored(app) == {"UALICE": "4", "UBOB": "53", "UCAROL": "6"}
    assert app.export_channel()["rounds"][0]["winners"] == ["UALICE"]
    assert "Nothing to undo" in act(app, slack.command, "alice", "import undo")


def test_a_file_is_asked_about_rematched_and_confirmed_on_any_replica(stack):
    stack.start_servers(2)
    app, slack = stack, stack.slack
    slack.invite()
    slack.invite(channel=slack.add_channel("zoo", is_member=False))
    slack.add_user("carol", real_name="Ada Lovelace")
    app.settle()
    days = [date(2026, 3, 1) + timedelta(days) for days in range(6)]
    sheet = "Date,Ada,Bob,Mei\n" + "".join(f"{day:%d/%m/%Y},3,4,5\n" for day in days)
    assert "1. <#CWORDLE>" in act(app, slack.send_file, "alice", sheet.encode())
    act(app, slack.press, "alice", "Channel 1")
    said = act(app, slack.press, "alice", "import_file:choice:0")
    assert "1 Mar 2026 to 6 Mar 2026" in said and "Bob · 6 scores · matched to bob" in said
    assert "Ada · 6 scores · matched to carol (Ada Lovelace)" in said

    for name, member, shown in (("Bob", "", "a guest"), ("Mei", "UDAVE", "matched to dave")):
        act(app, slack.press, "alice", "Change a match")
        assert f"{name} · 6 scores · {shown}" in act(app, slack.submit, "alice", name, member)
    assert stored(app) == {}
    assert "has gained 18 scores" in act(app, slack.press, "alice", "Import")
    assert stored(app) == {"UCAROL": "333333", "Bob": "444444", "UDAVE": "555555"}
    assert not app.sql("SELECT FROM waiting_imports")

    act(app, slack.command, "alice", "import undo")
    exported = app.export_channel()
    assert stored(app) == {} and exported["earlier_until"] == 0
    assert [exported[part] for part in ("earlier_rounds", "earlier_settings", "cups", "aliases")
            ] == [[]] * 4


def test_only_an_organiser_confirms_and_only_within_the_hour(league, slack):
    app = league
    assert "only organisers" in act(app, slack.send_file, "bob", table(SHEET))
    assert "can import scores" in act(app, slack.command, "bob", "import file")
    assert act(app, slack.send_file, "alice", table(SHEET), channel="CWORDLE") == ""

    slack.command("alice", "import file")
    assert "29 scores" in act(app, slack.submit, "alice", file=file_of(table(SHEET)))
    slack.advance(minutes=61)
    assert "over an hour old" in act(app, slack.press, "alice", "Import")
    slack.tick()
    assert not app.sql("SELECT FROM waiting_imports")

    act(app, slack.send_file, "alice", table(SHEET))
    act(app, slack.command, "alice", "organiser <@UBOB>")
    slack.add_user("alice", is_admin=False)
    assert "can import scores" in act(app, slack.press, "alice", "Import")
    assert "Nothing was imported" in act(app, slack.press, "alice", "Cancel")
    assert stored(app) == {}


def test_what_changed_since_the_preview_is_shown_first(league, slack):
    app = league
    act(app, slack.send_file, "alice", table(SHEET))
    app.sql("INSERT INTO people (team, player, name, asked_at) VALUES ('T1', 'UMEI', 'Mei', 1)")
    said = act(app, slack.press, "alice", "Import")
    assert "Something has changed" in said and "matched to Mei" in said
    assert stored(app) == {}


def test_a_file_that_cannot_be_fetched_gets_the_reason(league, slack, sandbox):
    app = league
    assert "Nothing was imported" in act(app, slack.send_file, "alice", b"\x89PNG\r\n\x1a\n\0\0")
    for details, words in (({"size": 20_000_001}, "limit of 20 MB"),
                           ({"url_private_download": f"{sandbox.url}/files/F1"}, "HTTP 403")):
        slack.fault("files.info", "amend", fields={"file": details})
        assert words in act(app, slack.send_file, "alice", table(SHEET))
    assert len(slack.calls(method="download")) == 1 and not sandbox.calls()

    scopes = slack.control("scopes")["scopes"].replace(",files:read", "")
    slack.add_team("T1", scopes=scopes)
    assert "`files:read`" in act(app, slack.send_file, "alice", table(SHEET))
