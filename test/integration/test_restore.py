"""wordle-golf restore, and the export that it reads."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from delivery_support import HISTORY, play_to_last_hole, posted_keys, scores
from harness import ROOT, wait_until
from harness.install import MANY, install
from harness.midgame import finish_game, play_to_midgame
from harness.server import PROGRAM

SAMPLE = sorted(ROOT.glob("test/upgrade/*.json"))[-1]

LEFT_OUT = {
    "schema_migrations": "restore migrates",
    "last_tick": "describes the old host",
    "socket_report": "describes the old host",
    "socket_connections": "describes the old host",
    "organisers": "a view of channels",
    "pauses": "Slack repeats a rate limit that still holds",
    "heard_commands": "guards against a retry within the hour",
    "waiting_imports": "waits an hour at most",
    "showings": "guards against a retry within seconds",
    "room_card_bookings": "paces the next minute's redraws",
    "spent_states": "an OAuth state expires within minutes",
    "formats.position": "the order is kept",
    "leaves.position": "the order is kept",
    "outbox.id": "the order is kept",
    "held_posts.id": "the order is kept",
    "lanes.ready_at": "waits start afresh",
    "lanes.failures": "waits start afresh",
    "lanes.doubts": "waits start afresh",
    "lanes.store_failures": "waits start afresh",
    "lanes.sent_at": "a post in doubt is looked for from when it was queued",
    "delivery_errors": "describes the old host",
    "people.stale": "the next night marks them again",
    "lanes.lease": "becomes in_doubt",
}

# What the midgame lacks, so that every column has a value other than its default.
THE_REST = """
    INSERT INTO channels (team, channel, absence, presence_at, replies, early, joined_day,
                          active_day, checked_until, check_day, checking, waiting_since, due_at)
    VALUES ('T2', 'CNEW', 'removed', 7, 'thread', true, 1, 2, 3, 4, true, 5, NULL);
    INSERT INTO formats VALUES ('T2', 'CNEW', 4, 0, 0, 'Asia/Tokyo', 3, false);
    INSERT INTO formats VALUES ('T2', 'CNEW', 5, 1, 1, 'Asia/Tokyo', 7, false,
                                true, 1, 'countback');
    UPDATE channels SET days_off = '{2020,2021}', round_ends = '{2019}';
    UPDATE channels SET year_reviewed = 2025, stories_told = '{2001}', link_key = md5(team),
                        link_name = 'golf' WHERE channel = 'CNEW';
    INSERT INTO rounds (team, channel, number, puzzles, finished, announced, drop, ties)
    VALUES ('T2', 'CNEW', 1, '{2016,2017}', false, false, 1, 'countback');
    INSERT INTO cards VALUES ('T2', 'CNEW', 1, 'U1', '{7,3}', 10, false, 7);
    INSERT INTO leaves VALUES ('T2', 'CNEW', 'U1', 0, 2020, 2030, 2019, 2025, 2024);
    INSERT INTO departures VALUES ('T2', 'CNEW', 'U1', 6);
    UPDATE erasures SET first_puzzle = 5, first_side_day = 6;
    INSERT INTO day_off_notes VALUES ('T2', 'CNEW', 'U1');
    INSERT INTO shares VALUES ('T2', 'CNEW', 'U1', 1, 2, 2016, 'played', 7, false, false),
                              ('T2', 'CNEW', 'U1', 3, 3, 9, 'late', 1, true, true),
                              ('T2', 'CNEW', 'U1', 4, 4, 8, 'imported', 2, true, true);
    UPDATE channels SET played_days = '{2016}' WHERE team = 'T2';
    UPDATE channels SET organisers = '{U3,U2,U1}', late_since = 9 WHERE channel = 'CNEW';
    UPDATE channels SET old_mornings = '{2900000,2903520}';
    UPDATE channels SET late = true, import_missed_early = true, import_missed_late = true;
    UPDATE shares SET corrected = puzzle = 9, guessed = puzzle = 8, withdrawn = outcome = 'voided';
    INSERT INTO shares VALUES ('T2', 'CNEW', 'U1', 5, 5, 7, 'remark', 3, false, true);
    UPDATE shares SET grid = '0100222222', lost_hundredths = 13, luck_hundredths = -74
    WHERE puzzle IN (7, 8);
    INSERT INTO channel_moves VALUES ('T2', 'COLD', 'CNEW'), ('T3', 'CWAS', 'CDELETED');
    INSERT INTO held_posts VALUES ('T2', 'CNEW', 8, '{"pages":[{"text":"b"}]}'),
                                  ('T2', 'CNEW', 9, '{"pages":[{"text":"a"}]}');
    INSERT INTO lanes (team, channel, lane, queue, ready_at, in_doubt)
    VALUES ('T2', 'CNEW', 'check', 1, now(), true);
    INSERT INTO outbox (team, channel, lane, kind, payload, queued_at)
    VALUES ('T2', 'CNEW', 'check', 'check', '{"day":4}', 6);
    INSERT INTO people VALUES ('T2', 'U1', NULL, '', true, 1),
                              ('T2', 'U2', 'Elsewhere', '', false, 1);
    INSERT INTO reminders VALUES ('T2', 'U1', 'CNEW', NULL, 1, 2000, NULL);
    INSERT INTO boards VALUES ('T2', 'CNEW', 2016, 1, '5.000001', 9);
    UPDATE channels SET reply_day = 3, reply_count = 9, board_offered = true WHERE team = 'T2';
    UPDATE channels SET games = 'mini zip', side_morning = 3, linkedin_morning = 1
    WHERE team = 'T2';
    INSERT INTO side_scores VALUES ('T2', 'CNEW', 2016, 'zip', 'U1', 9, 1, 2, 3, true, true, true),
        ('T2', 'CNEW', 2016, 'mini', 'U1', 8, 4, 4, NULL, false, false, false);
    UPDATE side_scores SET withdrawn = struck;
    INSERT INTO channels (team, channel, joined_day, active_day, checked_until, check_day,
                          announced_rounds, announced_through, cup, owed_after, recount_days)
    VALUES ('T2', 'CCUP', 1, 2, 3, 4, 2, 6, 'off', 11, '{5}');
    INSERT INTO formats VALUES ('T2', 'CCUP', 0, 0, 0, 'UTC', 1, true);
    INSERT INTO rounds (team, channel, number, puzzles, finished, announced, last_day)
    VALUES ('T2', 'CCUP', 1, '{5}', true, true, 5), ('T2', 'CCUP', 2, '{6}', true, true, 6);
    INSERT INTO cup_terms VALUES ('T2', 'CCUP', 0, 'month'), ('T2', 'CCUP', 12, 'off');
    INSERT INTO cups VALUES ('T2', 'CCUP', 11, 0, true, true, '{1,2}', true);
    UPDATE rounds SET amended = true, excuses_cards = true WHERE channel = 'CCUP';
    INSERT INTO disqualifications VALUES ('T2', 'CNEW', 'U1', 8, 8),
                                         ('T2', 'CNEW', 'U2', 9, 2147483647);
    UPDATE shares SET disqualified = true WHERE channel = 'CNEW' AND puzzle = 8;
    INSERT INTO cup_entries VALUES ('T2', 'CCUP', 11, 'U1', '12', 2, 5, 1, 17, 2, true);
    UPDATE channels SET earlier_until = 5 WHERE channel = 'CCUP';
    INSERT INTO earlier_settings VALUES ('T2', 'CCUP', 2, false, true, 1, 'countback', 'year');
    INSERT INTO rounds (team, channel, number, puzzles, finished, announced, last_day, drop, ties)
    VALUES ('T2', 'CCUP', -999998, '{2,3}', true, false, 4, 1, 'countback');
    INSERT INTO cards VALUES ('T2', 'CCUP', -999998, 'U1', '{7,3}', 10, true, 7);
    UPDATE channels SET match_play = true, squad_play = true, next_draw = 16, week_posted = 9
    WHERE channel = 'CCUP';
    INSERT INTO matches VALUES ('T2', 'CCUP', 2, 'U2', 'U1', '{0,2}', '{96,1}'),
                               ('T2', 'CCUP', 2, 'U3', NULL, DEFAULT, DEFAULT);
    INSERT INTO match_opt_outs VALUES ('T2', 'CCUP', 'U1');
    INSERT INTO lineups VALUES ('T2', 'CCUP', 2, true, ARRAY['Z"ü,{\\\\', 'NULL']),
                               ('T2', 'CCUP', 9, false, '{}');
    INSERT INTO squad_members VALUES ('T2', 'CCUP', 2, 'U1', 1);
    INSERT INTO quarters VALUES ('T2', 'CCUP', 11, '{U2,U1}', '{b,a}');
    INSERT INTO aliases VALUES ('T2', 'CNEW', 'GUEST01', 'U1', 4);
    UPDATE shares SET imported_at = 4 WHERE channel = 'CNEW' AND puzzle IN (7, 8);
    UPDATE side_scores SET imported_at = 4 WHERE channel = 'CNEW';
    INSERT INTO room_wins VALUES ('T2', 'CNEW', 'U1', 3);
    UPDATE room_players SET member = false, has_left = true, gave_up = true WHERE seat = 1;
    INSERT INTO installations VALUES ('T2', '\\x00ff', 1, NULL, false), ('T4', NULL, 1, 2, true);
"""

# The smallest file: the fields that every export has had.
BARE = {"format": 1, "channels": [{
    "team": "T1", "channel": "CWORDLE",
    "submissions": [{"user": "UALICE", "puzzle": 2008 + day, "score": 4, "hard": False,
                     "counted": True, "ts": f"{1797616800 + day * 86400}.000100"}
                    for day in range(3)],
    "rounds": [{"number": 1, "puzzles": [2008, 2009], "finished": True, "winners": ["UALICE"],
                "cards": [{"user": "UALICE", "scores": [4, 4], "total": 8}]},
               {"number": 2, "puzzles": [2010], "finished": False, "winners": [],
                "cards": [{"user": "UALICE", "scores": [4], "total": 4}]}]}]}


def export(stack, *options):
    done = stack.run("export", *options)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def pipe(stack, data):
    """The exit status and the complaint of `restore -`."""
    done = subprocess.run([PROGRAM, "restore", "-"], env=stack.environment(), timeout=120,
                          input=data.encode() if isinstance(data, str) else data,
                          capture_output=True)
    return done.returncode, done.stderr.decode()


def wipe(stack):
    stack.sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")


def move(stack):
    """Stops the server, and replaces its database with an export of it."""
    stack.server.kill()
    path = stack.directory / "export.json"
    path.write_text(export(stack), encoding="ascii")
    wipe(stack)
    done = stack.run("restore", path)
    assert (done.returncode, done.stderr) == (0, "")
    assert export(stack) == path.read_text()


def catalogue(stack):
    """{table: {column: its default}} for all that is not left out."""
    tables = {}
    for table, column, default in stack.sql(
            "SELECT table_name, column_name, coalesce(column_default, 'NULL')"
            " FROM information_schema.columns WHERE table_schema = 'public' ORDER BY 1, 2"):
        if not {table, f"{table}.{column}"} & LEFT_OUT.keys():
            tables.setdefault(table, {})[column] = default
    return tables


def contents(stack):
    def rows(table, columns):
        cells = ", ".join(f"to_jsonb({column})::text" for column in columns)
        return sorted(stack.sql(f"SELECT {cells} FROM {table}"), key=str)

    return {table: rows(table, columns) for table, columns in catalogue(stack).items()}


def test_every_column_moves_or_is_left_out_on_purpose(app):
    play_to_midgame(app)
    app.server.stop()
    app.sql(THE_REST)
    for table, columns in catalogue(app).items():
        for column, default in columns.items():
            assert app.sql(f"SELECT FROM {table}"
                           f" WHERE {column}::text IS DISTINCT FROM ({default})::text"), (
                f"export {table}.{column} and give it a value in THE_REST, or add it to LEFT_OUT")
    before = contents(app)
    move(app)
    assert contents(app) == before
    assert [post["payload"]["pages"][0]["text"]
            for post in app.export_channel("CNEW", "T2")["held_posts"]] == ["b", "a"]

    assert set(re.findall(r'"(T\d)"', export(app, "--team", "T2"))) == {"T2"}
    [own] = app.export("--channel", "CNEW")["workspaces"]
    assert (own["sealed_token"], [person["user"] for person in own["people"]]) == (None, ["U1"])
    assert [lane["channel"] for lane in own["pending"]] == ["CNEW"]

    whole = export(app)
    teams = [export(app, "--team", team) for team in ("T4", "T3", "T2", "T1")]
    wipe(app)
    assert [pipe(app, team) for team in teams] == [(0, "")] * 4
    assert export(app) == whole


def test_the_game_plays_on_after_a_move(app):
    play_to_midgame(app)
    move(app)
    finish_game(app)


def test_a_check_and_a_post_that_were_under_way_end_once(stack):
    stack.start_server()
    slack = stack.slack
    play_to_last_hole(slack)
    slack.share("bob", 2, delivery="never")
    slack.fault(HISTORY, "429", retry_after=600)
    slack.set_clock("2026-12-24 08:00")
    slack.tick()
    wait_until(lambda: stack.sql("SELECT FROM pauses"), "the check to be put off")
    slack.fault("chat.postMessage", "accept_drop")
    slack.share("carol", 3)
    wait_until(lambda: stack.sql("SELECT FROM lanes WHERE in_doubt"), "a reply in doubt")
    move(stack)
    stack.start_server()
    slack.catch_up()
    assert scores(stack)["UBOB", 2013] == 2
    keys = posted_keys(slack)
    assert len(keys) == len(set(keys)) and keys[-1] == "CWORDLE:result:1"


def test_work_that_a_file_lacks_is_taken_up_again(stack):
    sample = json.loads(SAMPLE.read_bytes())
    sample["channels"][0]["checking"] = True
    sample["channels"][0]["rooms"][0]["revision"] += 1
    assert pipe(stack, json.dumps(sample)) == (0, "")
    stack.slack.set_clock("2026-12-24 10:00")
    stack.start_server()
    stack.slack.catch_up()
    assert stack.slack.calls(method=HISTORY) and stack.slack.calls(method="chat.update")


def test_tokens_stay_sealed_and_work_with_the_same_key(stack):
    stack.start_server(**MANY)
    install(stack)
    assert "xoxb" not in export(stack)
    move(stack)
    stack.start_server(**MANY)
    stack.slack.share("alice", 4)
    stack.settle()
    assert len(stack.slack.posts("hole_scored")) == 1


def test_a_bare_file_gets_defaults_and_plays_on(stack):
    assert pipe(stack, json.dumps(BARE)) == (0, "")
    slack = stack.slack
    slack.share("bob", 3, delivery="never")
    stack.start_server()
    slack.catch_up()
    assert slack.posts() == []
    slack.morning()
    [result] = slack.posts()
    assert "Round 2" in result["text"] and "alice" in json.dumps(result)
    assert stack.export_channel()["rounds"][1]["winners"] == ["UBOB"]


def test_other_spellings_read_the_same_and_channels_are_not_overwritten(stack):
    text = SAMPLE.read_text()
    assert pipe(stack, text) == (0, "")
    expected = export(stack)
    status, complaint = pipe(stack, text)
    assert status == 1 and "channels[0]: the database already has channel CWORDLE" in complaint
    assert export(stack) == expected

    backwards = json.loads(text, parse_int=float,
                           object_pairs_hook=lambda pairs: dict(reversed(pairs)))
    indented = json.dumps(backwards, indent="\t", ensure_ascii=False)
    windows = "\ufeff" + indented.replace("\n", "\r\n")
    for data in (windows.encode(), windows.encode("utf-16-le"), text.encode("utf-16-be")):
        wipe(stack)
        assert pipe(stack, data) == (0, "")
        assert export(stack) == expected


def edited(path, value):
    """The sample with the member at `path` set, or with ... removed, or made by a function."""
    sample = json.loads(SAMPLE.read_bytes())
    *steps, last = [int(step) if step.isdigit() else step for step in re.findall(r"\w+", path)]
    holder = sample
    for step in steps:
        holder = holder[step]
    if value is ...:
        del holder[last]
    else:
        holder[last] = value(holder[last]) if callable(value) else value
    return json.dumps(sample)


def twice(items):
    return items[:1] + items


C = "channels[0]."
BAD_MEMBERS = [
    ("format", 2, "is 2, and this version reads 1: upgrade"),
    ("format", ..., "is missing"),
    ("format", "1", 'must be the number 1, not "1"'),
    ("channels", {}, "must be a list, not {}"),
    ("channels[0]", 5, "must be an object, not 5"),
    (C + "rounds", ..., "is missing"),
    (C + "team", "T 1", "must be a Slack id"),
    (C + "replies", "loud", 'must be one of "channel", "thread", "reaction", "board", not "loud"'),
    (C + "formats[0].timezone", "Mars/Olympus", '"Mars/Olympus" is no time zone'),
    (C + "submissions[5].score", 8, "must be a whole number from 1 to 7, not 8"),
    (C + "submissions[5].score", "4", 'must be a whole number from 1 to 7, not "4"'),
    (C + "submissions[5].score", 4.5, "must be a whole number from 1 to 7, not 4.5"),
    (C + "submissions[0].ts", 1.5, "must be a time in quotes"),
    (C + "submissions[0].user", "U\0", "must be a Slack id"),
    (C + "submissions[0].hard", ..., "is missing"),
    (C + "rounds[0].cards[0].net", 1, "is 1, but the round's `drop` leaves"),
    (C + "submissions[0].sent_at", "1", "is before `ts`"),
    (C + "refusals[0].voided_at", None, "must be set for a void"),
    (C + "rounds[1].number", 3, "must be 2"),
    (C + "rounds[1].puzzles", [2012], "2012 cannot follow 2012"),
    (C + "rounds[1].announced", True, "needs the round finished"),
    (C + "rounds[1].winners", ["UBOB"], "must be empty"),
    (C + "rounds[0].winners", ["UBOB"], "must be the players with the lowest total"),
    (C + "rounds[0].winners", [], "must be the players with the lowest total"),
    (C + "rounds[0].cards[0].total", 5, "is 5, but the scores add up to 6"),
    (C + "rounds[0].cards[0].scores", [6], "must have one for each of the round's 2 puzzles"),
    (C + "rounds[0].cards[0].scores", [4, 2], "has 4 for puzzle 2011, but the submission is 2"),
    (C + "reminders[0].due_at", None, "must be null when"),
    (C + "rooms[0].answer", "", "is empty"),
    (C + "rooms[0].players", [], "an open room needs someone"),
    (C + "rooms[0].players[0].guesses", "spee", "must be five-letter words"),
    ("workspaces[0].installed_at", "1", "goes with either"),
]

BAD_WHOLES = [
    (("channels", twice), "channels[1]: channel CWORDLE of T1 is in the file twice"),
    ((C + "submissions", twice), "submissions[1]: a submission of UALICE for puzzle 2011 is in"),
    ((C + "rounds[0].cards", twice), "cards[1]: the card of UALICE is in the file twice"),
    ((C + "rounds[0].cards[2]", ...), "rounds: no card has a counted submission of puzzle 2011"),
    ((C + "refusalz", []), 'channels[0]: "refusalz" is no known member'),
    (("workspaces[0].people", twice), "workspaces[0].people[1]: "),
]

BAD_TEXTS = [
    (b"", "the file is empty"),
    (b"team,channel,user\r\n", "line 1, column 1: '{' expected"),
    (b'{"format": 1,\r\n "channels": [', "line 2, column 15: the file ends too soon"),
    (b'{"format": 1,\n "channels": [] "x"}', "line 2, column 17: ',' or '}' expected"),
    (b'{"format": 1,\n "format": 1}', "line 2, column 2: duplicate object key"),
    (b'{"channels": [{"rounds": [\n{"a": 1, "a": 2}]}]}', "line 2, column 12: duplicate object"),
    (b'{"format": 1, "channels": [],}', "line 1, column 30: a name in double quotes expected"),
    (b'{"format": 1, "channels": [}}', "line 1, column 28: "),
    (b'{"format": 1, "channels": [], "channels": []}', "line 1, column 31: duplicate object key"),
    (b'{"format": 1, "channels": []}\n{}', "line 2, column 1: there is more after"),
    (b'{"format": "\xff"}', "line 1, column 12: unable to decode byte 0xff"),
    (b"\xff\xfe{\0\0\xd8", "byte 5: not valid UTF-16"),
]


def test_a_damaged_file_is_refused_with_the_place_and_the_cause(stack):
    cases = [(edited(path, value), f"{path}: {cause}") for path, value, cause in BAD_MEMBERS]
    cases += [(edited(*edit), cause) for edit, cause in BAD_WHOLES] + BAD_TEXTS
    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(lambda case: pipe(stack, case[0]), cases))
    for (_, cause), (status, complaint) in zip(cases, outcomes):
        assert status == 1 and cause in complaint and complaint.endswith("Nothing was restored.\n")
    assert stack.sql("SELECT FROM pg_tables WHERE schemaname = 'public'") == []

    assert "cannot open it: No such file" in stack.run("restore", stack.directory / "no").stderr
    assert "Is a directory" in stack.run("restore", stack.directory).stderr
    assert stack.run("restore").returncode == 2


@pytest.mark.parametrize("late_fault, cause", [
    ({"channel": "CWORDLE", "submissions": [], "rounds": []}, "already has channel CWORDLE"),
    ({"channel": "C2", "rounds": [],
      "submissions": [{**BARE["channels"][0]["submissions"][0], "user": "UCAROL"}]},
     "UCAROL asked to be forgotten"),
])
def test_a_clash_with_the_database_undoes_what_was_written(stack, late_fault, cause):
    assert stack.run("restore", SAMPLE).returncode == 0
    before = contents(stack)
    channels = [{**BARE["channels"][0], "channel": "C1"}, {"team": "T1", **late_fault}]
    status, complaint = pipe(stack, json.dumps({"format": 1, "channels": channels}))
    assert status == 1 and cause in complaint
    assert contents(stack) == before
