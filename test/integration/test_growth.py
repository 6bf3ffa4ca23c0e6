"""The work for a share or a tick must not grow with history. Counted in rows and pages."""

import pytest
from harness import Cluster, Stack, wait_until
from harness.past import fill_past

DAYS = 300
CHANNELS = 1000
PAGES_A_CALL = 80
PAGES_A_ROW = 15


def rows_read(app):
    """Postgres reports a connection's counts when it ends."""
    app.server.stop()
    wait_until(lambda: not app.sql("SELECT 1 FROM pg_stat_activity WHERE datname ="
                                   " current_database() AND application_name = 'wordle-golf'"))
    return app.sql("SELECT (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes"
                   "  WHERE relname = 'shares') + seq_tup_read"
                   " FROM pg_stat_user_tables WHERE relname = 'shares'")[0][0]


def test_a_share_and_a_tick_read_none_of_a_players_past(app, slack):
    slack.share("alice", 4)
    slack.morning()
    # Among many workspaces, the planner expects any one player to have hardly any rows.
    app.sql("""
        INSERT INTO channels (team, channel, joined_day, active_day, check_day, checked_until,
                              due_at)
        SELECT 'T0' || n, 'C0' || n, 0, 0, 0, 0, NULL FROM generate_series(1, 100) n;
        INSERT INTO shares (team, channel, player, ts, sent_at, puzzle, outcome, score, hard,
                            answered)
        SELECT team, channel, CASE team WHEN 'T1' THEN 'UALICE' ELSE 'U' || team END,
               day, day, day, 'imported', 4, false, true
        FROM channels, generate_series(1, %s) day;
        ANALYZE""", DAYS)
    before = rows_read(app)
    app.server.start()
    slack.share("alice", 3)
    slack.morning()
    assert "4 + 3 = 7" in slack.posts("standings_posted")[-1]["text"]
    assert 0 < rows_read(app) - before < DAYS / 10


def play_a_round(slack, channel):
    for _ in range(3):
        for player, score in (("alice", 3), ("bob", 4)):
            slack.share(player, score, channel=channel)
        slack.share("alice", 2, puzzle=slack.puzzle() - 90, channel=channel)
        slack.morning()


def copy_channel(stack, channel):
    """Its rows and its players', in many channels that are never due."""
    def copy(table, where, changes):
        stack.sql(f"""
            INSERT INTO {table} SELECT copy.* FROM {table} t, generate_series(1, {CHANNELS}) n,
                jsonb_populate_record(t, jsonb_build_object({changes})) copy WHERE {where}""")
    for table in ("channels", "formats", "shares", "rounds", "cards", "cups", "cup_entries"):
        copy(table, f"t.channel = '{channel}'", "'channel', 'C0' || n, 'due_at', NULL,"
             " 'player', (to_jsonb(t) ->> 'player') || n")
    copy("people", "t.player = 'UBOB'", "'player', 'U0' || n, 'name', 'Player ' || n")
    for table, values in (("cup_terms", "0, 'month'"), ("day_off_notes", "'UCAROL'"),
                          ("leaves", "'UCAROL', 0, 1, 2, 1"),
                          ("disqualifications", "'UCAROL', 1, 2")):
        stack.sql(f"INSERT INTO {table} SELECT team, channel, {values} FROM channels"
                  " WHERE channel LIKE 'C0%'")


@pytest.mark.parametrize("analysed", ["never", "while small", "when grown"])
def test_no_statement_of_a_round_reads_the_past_or_other_channels(tmp_path, analysed):
    """Plans are made while the tables are small, and only ANALYZE has them made again."""
    settings = ("shared_preload_libraries=pg_stat_statements", "autovacuum=off")
    with Cluster(*settings) as cluster, Stack(cluster.create_database(), tmp_path) as stack:
        stack.sql("CREATE EXTENSION pg_stat_statements")
        stack.start_server(WORDLE_GOLF_DATABASE_CONNECTIONS=2)
        slack = stack.slack
        small = slack.add_channel("small")
        play_a_round(slack, small)
        if analysed == "while small":
            stack.sql("ANALYZE")
            play_a_round(slack, small)
        fill_past(stack, players=30, rounds=200)
        stack.sql("UPDATE shares SET player = 'UALICE' WHERE player = 'UP1';"
                  "UPDATE cards SET player = 'UALICE' WHERE player = 'UP1'")
        copy_channel(stack, small)
        if analysed == "when grown":
            stack.sql("ANALYZE")
        slack.morning()  # the first look at a past that nobody played
        stack.sql("SELECT pg_stat_statements_reset()")
        play_a_round(slack, "CWORDLE")
        assert slack.posts("round_finished", channel="CWORDLE")
        assert stack.sql("""
            SELECT query FROM pg_stat_statements WHERE query <> 'SELECT storage_problem()'
            AND shared_blks_hit + shared_blks_read > calls * %s + rows * %s""",
                         PAGES_A_CALL, PAGES_A_ROW) == []
