"""Being forgotten leaves no trace in the database, and nothing brings the person back."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from delivery_support import POST, end_waits, hurry, scores, wait_for_waiting
from harness.install import MANY, install
from harness.past import fill_past
from harness.postgres import SCRIPT
from harness.process import wait_until
from harness.sandbox import share_text

NAME = "Zoë <Quux>"
MINI = "I solved the 12/21/2026 New York Times Mini Crossword in 0:%02d!"
BY_THE_OPERATOR = ("forget", "--team", "T1", "--user", "UALICE", "--yes")


def traces(app, messages=()):
    """The lines of a dump that could lead to Alice."""
    dump = subprocess.run([SCRIPT, "exec", "pg_dump", "--data-only", app.database.url],
                          check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    clues = ["UALICE", "alice", "Quux", "Asia/Tokyo"]
    clues += [clue for sent in messages for clue in (sent["ts"], sent["ts"].replace(".", ""))]
    return [line for line in dump.splitlines() if any(clue in line for clue in clues)]


def forget(slack, user="alice"):
    slack.command(user, "forget-me")
    assert slack.press(user, "Erase me")["status"] == 200


def test_nothing_brings_a_forgotten_player_back(app, slack):
    slack.add_user("alice", display_name=NAME, tz="Asia/Tokyo")
    other = slack.add_channel("other", is_member=False)
    slack.invite("alice", channel=other)
    slack.command("alice", "remind 18:00")
    sent = [slack.share("alice", 2, channel=other), slack.share("alice", 5, puzzle=1000)]
    slack.share("bob", 6)
    for _ in range(3):
        sent += [slack.share("alice", 3), slack.share("alice", 1)]
        app.settle()
        slack.morning()
    for user, text in (("alice", "stats"), ("alice", "room new words=quite"), ("bob", "room join"),
                       ("alice", "room start"), ("alice", "guess speed")):
        slack.command(user, text)
    assert app.sql("SELECT guesses FROM room_players WHERE player = 'UALICE'") == [("speed",)]
    sent += [slack.share("alice", 4), slack.share("alice", 6, channel=other, delivery="held")]
    app.settle()
    before = app.export_channel()
    assert traces(app, sent)

    slack.command("alice", "forget-me")
    slack.press("alice", "Erase me", override={"value": "UBOB"})
    app.settle()
    assert app.export_channel() == before
    forget(slack)
    app.settle()
    assert traces(app, sent) == []
    [winner] = app.export_channel()["rounds"][0]["winners"]
    assert winner.startswith("ANON")
    assert [(card["user"], card["scores"]) for card in app.export_channel()["rounds"][0]["cards"]
            ] == [(winner, [3, 3, 3]), ("UBOB", [6, 7, 7])]

    mark = slack.mark()
    kept = app.export_channel()["submissions"]
    for message in sent:
        slack.deliver(message)
    slack.edit(sent[1]["ts"], share_text(slack.puzzle(), 1))
    slack.rename("alice", NAME + " II")
    slack.morning()
    slack.add_user("bob", is_admin=True)
    for channel in ("CWORDLE", other):
        slack.command("bob", "import", channel=channel)
    app.settle()
    assert traces(app, sent) == []
    assert app.export_channel()["submissions"] == kept
    [standings] = slack.posts("standings_posted", since=mark, channel="CWORDLE")
    assert "Anonymous player" in standings["text"]
    assert not [call for call in slack.calls() if "ANON" in str(call["args"])]


def test_what_is_waiting_to_be_sent_forgets_them_but_no_result_is_lost(app, slack):
    slack.add_user("alice", display_name=NAME)
    gone, long = slack.add_channel("gone"), slack.add_channel("long")
    for channel in ("CWORDLE", gone, long):
        slack.share("alice", 2, channel=channel)
        slack.share("bob", 4, channel=channel)
    app.settle()
    app.sql("UPDATE formats SET holes = 1 WHERE channel <> %s", long)
    app.sql("UPDATE channels SET replies = 'reaction' WHERE channel = %s", long)
    slack.midnight()

    mark = slack.mark()
    slack.fault("chat.postMessage", "error", error="not_in_channel", channel=gone)
    for method in ("chat.postMessage", "chat.postEphemeral", "reactions.add"):
        slack.fault(method, "429", retry_after=1, count=-1)
    slack.advance(hours=8)
    slack.control("tick")
    wait_until(lambda: app.sql("SELECT 1 FROM held_posts"), "a held result")
    sent = [slack.share("alice", 3), slack.share("alice", 4), slack.share("alice", 3, channel=long)]
    slack.share("bob", 5)
    forget(slack)
    assert traces(app, sent) == []

    slack.clear_faults()
    slack.advance(minutes=1)
    slack.invite("bob", channel=gone)
    slack.catch_up()
    results = slack.posts("round_finished", since=mark)
    assert sorted(result["channel"] for result in results) == [gone, "CWORDLE"]
    assert all("Anonymous player wins" in result["text"] for result in results)
    [reply] = slack.posts("hole_scored", since=mark)
    assert "<@UBOB>" in reply["text"]
    assert traces(app, sent) == []


def play_everything(app):
    """Puts a row into every table, and Alice into each that names people. Returns her messages."""
    slack = app.slack
    install(app)
    slack.add_user("alice", display_name=NAME, real_name="Alice Quux", tz="Asia/Tokyo")
    slack.invite("alice")
    gone = slack.add_channel("gone")
    for text in ("set holes 1", "set games mini", "set replies board", "remind 18:00",
                 "away until friday", "set cup year", "room new", "matches out",
                 "team add Reds <@UALICE>"):
        slack.command("alice", text)
        slack.settle()
    slack.command("bob", "room join")
    slack.command("alice", "room start")
    slack.command("alice", "guess " + app.sql("SELECT answer FROM rooms")[0][0])
    slack.command("alice", "room end")
    slack.command("alice", "set holes 1", channel=gone)
    sent = [slack.share("alice", 3), slack.share("alice", 2), slack.say("alice", MINI % 41),
            slack.share("alice", 4, channel=gone), slack.say("alice", "<@UBOT> card")]
    slack.share("bob", 4)
    slack.command("alice", "correct <@UALICE> today 5")
    slack.command("alice", "disqualify <@UALICE> 1 Dec")
    slack.command("carol", "forget-me")
    slack.press("carol", "Erase me")
    slack.settle()
    slack.control("change_channel_id", channel=gone, new_id="CMOVED")
    slack.midnight()
    slack.command("alice", "skip today")
    sent.append(slack.share("alice", 6))
    leave(slack, "alice")
    slack.settle()

    slack.fault(POST, "error", error="not_in_channel", channel="CMOVED")
    slack.fault(POST, "429", retry_after=600, count=-1)
    slack.command("alice", "unskip today")
    slack.advance(hours=8)
    slack.tick()
    slack.command("bob", "leaders all")
    slack.press("bob", "Show to channel")
    slack.command("dave", "room new")
    sent.append(slack.say("alice", "<@UBOT> stats"))
    wait_for_waiting(app, "posts")
    wait_until(lambda: app.sql("SELECT FROM held_posts"), "a held result")
    # These take weeks to come by.
    app.sql("INSERT INTO matches VALUES ('T1', 'CWORDLE', 1997, 'UALICE', 'UBOB'),"
            "                           ('T1', 'CWORDLE', 2004, 'UBOB', 'UALICE');"
            "INSERT INTO quarters VALUES ('T1', 'CWORDLE', 1929, '{UALICE}', '{Reds}')")
    # These name nobody, and come from another mode or last only minutes.
    app.sql("INSERT INTO socket_report VALUES (true, 0, '');"
            "INSERT INTO socket_connections VALUES (1);"
            "INSERT INTO earlier_settings VALUES ('T1', 'CWORDLE', 3, 'f', 't', 0, 'share', 'off');"
            "INSERT INTO aliases VALUES ('T1', 'CWORDLE', 'GUEST01', 'UALICE');"
            "INSERT INTO waiting_imports VALUES ('T1', 'UBOB', 2e15, '[\"UALICE\"]');"
            "INSERT INTO spent_states VALUES ('state', 0);"
            "INSERT INTO room_card_bookings VALUES ('T1', 0) ON CONFLICT DO NOTHING")
    return sent


def leave(slack, user, event="member_left_channel"):
    sent = slack.control("emit", event={"type": event, "user": f"U{user.upper()}",
                                        "channel": "CWORDLE", "channel_type": "G"})
    assert sent["status"] == 200


def test_no_table_keeps_an_erased_id_or_name(stack):
    stack.start_server(**MANY)
    sent = play_everything(stack)
    tables = stack.sql("SELECT table_name, bool_or(column_name IN ('player', 'organiser'))"
                       " FROM information_schema.columns JOIN pg_tables ON tablename = table_name"
                       " AND schemaname = table_schema WHERE table_schema = 'public' GROUP BY 1")
    unfilled = [table for table, names_people in tables if not stack.sql(
        f"SELECT FROM {table} t WHERE t::text LIKE %s", "%UALICE%" if names_people else "%")]
    assert unfilled == [], "play_everything() must fill these"

    assert stack.run(*BY_THE_OPERATOR).returncode == 0
    assert traces(stack, sent) == []
    stack.slack.clear_faults()
    stack.slack.advance(minutes=1)
    stack.slack.invite("bob", channel="CMOVED")
    hurry(stack)
    assert sorted(post["channel"] for post in stack.slack.posts("round_finished")) == [
        "CMOVED", "CWORDLE"]
    assert traces(stack, sent) == []


def test_the_operator_is_told_what_would_go(app, slack):
    slack.add_user("alice", display_name=NAME)
    slack.share("alice", 4)
    slack.share("alice", 3)
    slack.command("alice", "remind 18:00")
    slack.settle()
    before = traces(app)
    asked = app.run(*BY_THE_OPERATOR[:-1])
    assert asked.returncode == 1 and "add --yes" in asked.stderr
    assert asked.stdout.startswith(
        f"Would forget UALICE ({NAME}) in T1. Channels: 1, shares: 2, other records: 2.")
    for team, user, status, cause in (("T9", "UALICE", 1, "nothing is stored for workspace T9"),
                                      ("T1", "@alice", 2, "Slack id"),
                                      ("T1", "alice", 2, "Slack id"),
                                      ("T1", "ANON0123456789ABCDEF", 2, "Slack id")):
        refused = app.run("forget", "--team", team, "--user", user, "--yes")
        assert refused.returncode == status and cause in refused.stderr
    assert app.run("forget", "--team", "T1", "--yes").returncode == 2
    assert "check the id" in app.run("forget", "--team", "T1", "--user", "UTYPO").stdout
    assert traces(app) == before and app.sql("TABLE erasures") == []

    assert app.run(*BY_THE_OPERATOR).stdout.startswith("Forgot UALICE")
    assert traces(app) == []
    assert "forgotten in T1 already" in app.run(*BY_THE_OPERATOR).stdout
    assert app.sql("SELECT name FROM people") == [("Anonymous player",)]


def as_the_release_queued_them(app):
    for job, text in app.sql("SELECT id, payload::text FROM outbox WHERE kind = 'post'"):
        payload = json.loads(text)
        payload.pop("facts", None)
        for page in payload["pages"]:
            del page["concerns"]
        app.sql("UPDATE outbox SET payload = %s WHERE id = %s", json.dumps(payload), job)
    app.sql("SELECT convert_release_posts(false)")  # as the upgrade does


@pytest.mark.parametrize("by_the_release", [False, True])
def test_only_posts_about_them_are_dropped(app, slack, by_the_release):
    slack.add_user("alice", display_name="Sam")
    slack.add_user("bob", display_name="Sam Smith")
    other, short = slack.add_channel("other"), slack.add_channel("short")
    slack.command("bob", "set holes 1", channel=short)
    for user, channel in (("alice", "CWORDLE"), ("bob", other), ("alice", short)):
        slack.share(user, 4, channel=channel)
    slack.settle()
    slack.midnight()
    slack.fault(POST, "429", retry_after=600, count=3)
    slack.advance(hours=8)
    slack.tick()
    for channel in ("CWORDLE", other, short):
        wait_for_waiting(app, "posts", channel)
    if by_the_release:
        as_the_release_queued_them(app)
    forget(slack)
    hurry(app)
    [standings] = slack.posts("standings_posted")
    assert standings["channel"] == other and "Sam Smith" in standings["text"]
    [result] = slack.posts("round_finished")
    assert "Anonymous player wins" in result["text"] and "Sam" not in json.dumps(result)
    assert not [call for call in slack.calls() if "concerns" in call["args"]]


@pytest.mark.parametrize("name, shown",
                         [("Sam", "Sam"), ("(Zoë) & [c++]\\", "(Zoë) &amp; [c++]\\")])
def test_a_restore_finds_the_names_in_what_the_release_queued(app, slack, tmp_path, name, shown):
    slack.add_user("alice", display_name=name)
    slack.share("alice", 4)
    slack.settle()
    app.server.stop()
    kept = {"pages": [{"text": f"{shown}my leads"}]}
    app.sql("INSERT INTO lanes VALUES ('T1', 'CWORDLE', 'posts', 0, now())")
    for payload in (kept, {"args": {"text": f"1. {shown}"}},
                    {"pages": [{"text": "Standings"}, {"text": "", "blocks": [{"text": shown}]}]}):
        app.sql("INSERT INTO outbox (team, channel, lane, kind, payload, queued_at)"
                " VALUES ('T1', 'CWORDLE', 'posts', 'post', %s, 1)", json.dumps(payload))
    app.sql("INSERT INTO held_posts VALUES ('T1', 'CWORDLE', 1, %s)",
            json.dumps({"pages": [{"text": f"{shown} leads"}]}))
    exported = tmp_path / "export.json"
    exported.write_text(app.run("export").stdout, encoding="utf-8")
    app.database = app.database.create_database()
    assert app.run("restore", exported).returncode == 0
    assert app.run(*BY_THE_OPERATOR).returncode == 0
    assert app.sql("SELECT payload FROM outbox") == [(kept,)]
    assert app.sql("SELECT FROM held_posts") == []


def queue_a_full_result(app):
    """It has a recap, a line from another feature, and a thread. Returns its pages' texts."""
    slack = app.slack
    slack.add_user("alice", display_name=NAME)
    slack.command("bob", "set holes 1")
    slack.command("bob", "set games mini")
    slack.say("bob", MINI % 41)
    slack.say("carol", MINI % 42)
    for number in range(20):
        slack.share(slack.add_user(f"p{number}"), 4 if number else 2)
    slack.share("alice", 6)
    slack.settle()
    slack.midnight()
    slack.fault(POST, "429", retry_after=600)
    slack.advance(hours=8)
    slack.tick()
    wait_for_waiting(app, "posts")
    [(payload,)] = app.sql("SELECT payload FROM outbox WHERE lane = 'posts'")
    return [page["text"].replace("Zoë &lt;Quux&gt;", "Anonymous player")
            for page in payload["pages"]]


def test_a_result_written_again_days_later_differs_only_in_the_name(app, slack):
    expected = queue_a_full_result(app)
    assert "21 played" in expected[0] and "Mini" in expected[0] and "Anonymous" in expected[1]
    slack.advance(days=3)
    forget(slack)
    hurry(app)
    assert [post["text"] for post in slack.posts("round_finished")] == expected


def test_the_thread_of_a_result_that_is_half_posted_follows_without_the_name(app, slack):
    expected = queue_a_full_result(app)
    slack.fault(POST, "delay", seconds=0)
    slack.fault(POST, "429", retry_after=600)
    end_waits(app)
    wait_until(lambda: len(slack.calls(method=POST, fault="429")) == 2, "the thread to be put off")
    wait_for_waiting(app, "posts")
    forget(slack)
    hurry(app)
    first, rest = slack.posts("round_finished")
    assert [first["text"], rest["text"]] == expected and rest["thread_ts"] == first["ts"]


def test_a_result_whose_call_fails_after_the_erasure_is_posted_without_the_name(app, slack):
    expected = queue_a_full_result(app)
    slack.control("archive", delivery="never")
    slack.command("alice", "forget-me")
    slack.fault(POST, "delay", seconds=3)
    end_waits(app)
    wait_until(lambda: slack.calls(method=POST, fault="delay"), "the call")
    assert slack.press("alice", "Erase me")["status"] == 200
    assert [call["outcome"] for call in slack.calls(fault="delay")] == [""]
    wait_until(lambda: app.sql("SELECT FROM held_posts"), "a held result")
    slack.advance(days=20)
    slack.control("unarchive")
    hurry(app)
    assert [post["text"] for post in slack.posts("round_finished")] == expected
    assert traces(app) == []


def test_a_cup_and_its_results_written_again_differ_only_in_the_name(app, slack):
    fill_past(app, players=4, rounds=30)
    app.sql("UPDATE channels SET year_reviewed = 2026")  # which would choose other regulars
    slack.catch_up()
    for _ in range(2):
        slack.midnight()
        slack.share("alice", 6)
    slack.settle()
    slack.fault(POST, "429", retry_after=600)
    slack.set_clock("2027-01-01 08:00")
    slack.tick()
    wait_for_waiting(app, "posts")
    waiting = [page["text"] for (payload,) in app.sql(
        "SELECT payload FROM outbox WHERE lane = 'posts' ORDER BY id") for page in payload["pages"]]
    assert "Cup, points a round" in waiting[0] and "Most improved" in waiting[-1]
    [champion] = re.findall(r"<@UP(\d)> is the champion", waiting[-1])

    mark = slack.mark()
    slack.advance(days=2)
    assert app.run("forget", "--team", "T1", "--user", f"UP{champion}", "--yes").returncode == 0
    hurry(app)
    expected = [re.sub(f"<@UP{champion}>|Player {champion}", "Anonymous player", text)
                for text in waiting]
    # Players who are level may change places with the name.
    assert [sorted(re.findall(r"\w+", post["text"])) for post in slack.posts(since=mark)] == [
        sorted(re.findall(r"\w+", text)) for text in expected]
    [race] = [call for call in slack.calls(method="files.getUploadURLExternal")
              if call["args"]["filename"].startswith("cup")]
    assert "1. Anonymous player" in race["args"]["alt_txt"]


def blocked(app):
    return app.sql("SELECT FROM pg_stat_activity WHERE datname = current_database()"
                   " AND wait_event_type = 'Lock'")


def test_being_forgotten_earns_no_second_try(app, slack):
    slack.command("bob", "set games mini")
    slack.share("alice", "X")
    slack.say("alice", MINI % 59)
    forget(slack)
    slack.advance(minutes=1)
    slack.share("alice", 2)
    slack.say("alice", "Wordle 2,011 2/6 easy")
    slack.say("alice", MINI % 9)
    slack.settle()
    assert list(scores(app).values()) == [7] and app.sql("TABLE side_scores") == []
    assert "You start afresh with Wordle 2,012" in slack.ephemerals("alice")[-1]["text"]
    forget(slack)
    slack.advance(minutes=1)
    slack.share("alice", 2)
    slack.midnight()
    slack.share("alice", 3)
    assert sorted(scores(app).values()) == [3, 7]


def test_erasure_takes_each_role_and_leaves_the_other_organisers(app, slack):
    slack.invite("bob")
    for name in ("carol", "dave", "erin"):
        slack.command("bob", f"organiser add <@{slack.add_user(name)}>")
    for user, left in (("UDAVE", ["UBOB", "UCAROL", "UERIN"]), ("UBOB", ["UCAROL", "UERIN"])):
        slack.settle()
        done = app.run("forget", "--team", "T1", "--user", user, "--yes")
        assert "Channels: 1," in done.stdout
        channel = app.export_channel()
        assert (channel["organiser"], channel["organisers"]) == (left[0], left)
        assert not app.sql("SELECT FROM channels c WHERE c::text LIKE %s", f"%{user}%")


def test_an_older_export_brings_back_nothing_of_theirs(app, slack, tmp_path):
    slack.add_user("alice", display_name=NAME, tz="Asia/Tokyo")
    slack.invite("alice")
    slack.share("bob", 4)
    for text in ("remind 18:00", "away until friday", "set cup year", "room new"):
        slack.command("alice", text)
    other = slack.add_channel("other", is_member=False)
    slack.invite("bob", channel=other)
    slack.command("bob", "organiser add <@UALICE>", channel=other)
    slack.settle()
    older = tmp_path / "older.json"
    older.write_text(app.run("export").stdout)
    assert "Quux" in older.read_text() and app.export_channel()["organiser"] == "UALICE"
    forget(slack)
    slack.settle()
    assert app.run("erase-workspace", "--team", "T1", "--yes").returncode == 0
    restored = app.run("restore", older)
    assert restored.returncode == 0, restored.stderr
    assert traces(app) == [] and list(scores(app)) == [("UBOB", 2011)]

    assert app.run("erase-workspace", "--team", "T1", "--yes").returncode == 0
    app.sql("INSERT INTO people (team, player, asked_at) VALUES ('T1', 'UALICE', 1)")
    refused = app.run("restore", older)
    assert refused.returncode == 1 and "UALICE asked to be forgotten and has" in refused.stderr


def test_an_import_after_the_purge_and_a_reinstall_skips_them(stack):
    slack = stack.slack
    stack.start_server(**MANY)
    install(stack)
    sent = [slack.share("alice", 3)]
    slack.share("bob", 4)
    forget(slack)
    slack.settle()
    slack.control("uninstall")
    slack.advance(days=31)
    slack.tick()
    wait_until(lambda: "erased the data of T1" in stack.server.log(), "the purge")
    install(stack)
    slack.invite("bob")
    slack.command("bob", "import")
    slack.settle()
    assert [each["user"] for each in stack.export_channel()["submissions"]] == ["UBOB"]
    assert traces(stack, sent) == []


def test_an_import_during_an_erasure_skips_them_and_does_not_wait(app, slack):
    other = slack.add_channel("other", is_member=False)
    sent = [slack.share("alice", 3), slack.share("alice", 2, channel=other)]
    slack.share("bob", 4, channel=other)
    slack.settle()
    with ThreadPoolExecutor(1) as threads, closing(app.database.connect()) as stall:
        stall.cursor().execute("SELECT FROM channels FOR UPDATE")
        erased = threads.submit(app.run, *BY_THE_OPERATOR)
        wait_until(lambda: blocked(app), "the erasure to begin")
        slack.invite("bob", channel=other)
        slack.settle()
        assert list(scores(app, other)) == [("UBOB", 2011)]
    assert erased.result().returncode == 0 and traces(app, sent) == []


def rows_read(app):
    """Postgres reports a connection's counts when it ends."""
    wait_until(lambda: not app.sql("SELECT FROM pg_stat_activity WHERE datname ="
                                   " current_database() AND application_name = 'wordle-golf'"))
    return app.sql("SELECT (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)"
                   " + sum(seq_tup_read) FROM pg_stat_user_tables")[0][0]


@pytest.mark.slow
def test_the_cost_follows_their_rows_and_other_channels_are_not_locked(app, slack):
    fill_past(app, players=3, rounds=30)
    app.server.stop()
    copies = "".join(f"""
        INSERT INTO {table} SELECT (jsonb_populate_record(t, jsonb_build_object('channel', 'C' || n,
          'organiser', NULL, 'player', concat(to_jsonb(t) ->> 'player', 'X', n)))).*
        FROM {table} t, generate_series(1, 100) n;""" for table in (
            "channels", "formats", "shares", "rounds", "cards"))
    with closing(app.database.connect()) as loader, loader:
        loader.cursor().execute(copies + "ANALYZE")
    with closing(app.database.connect()) as others:
        others.cursor().execute("SELECT FROM channels WHERE channel <> 'CWORDLE' FOR UPDATE")
        wait_until(lambda: app.sql("SELECT FROM pg_stat_user_tables"
                                   " WHERE relname = 'cards' AND n_tup_ins > 9000"))
        before = rows_read(app)
        done = app.run("forget", "--team", "T1", "--user", "UP1", "--yes")
        assert "Channels: 1, shares: 91," in done.stdout
        read = rows_read(app) - before
    assert 91 < read < 91 * 25, "the workspace has 27,000 shares and 3,000 rounds"
    assert app.sql("SELECT count(*) FROM cards WHERE player LIKE 'ANON%%'") == [(30 + 1,)]


def test_someone_who_left_a_channel_sees_no_more_of_its_game(app, slack):
    def sees_places():
        slack.open_home("alice")
        slack.settle()
        return "Place 1 of 2" in json.dumps(slack.calls(method="views.publish")[-1]["args"])

    slack.share("alice", 3)
    slack.share("bob", 4)
    assert sees_places()
    slack.advance(minutes=1)
    leave(slack, "alice")
    leave(slack, "carol")
    assert not sees_places() and app.sql("SELECT player FROM departures") == [("UALICE",)]
    direct = slack.control("channel", id="UALICE", is_im=True)["id"]
    assert "bob" not in slack.command("alice", "standings", channel=direct)["body"]
    slack.advance(minutes=1)
    leave(slack, "alice", "member_joined_channel")
    assert sees_places()
    assert "bob" in slack.command("alice", "standings", channel=direct)["body"]
    leave(slack, "alice")
    slack.advance(minutes=1)
    slack.share("alice", 5)
    assert sees_places()
