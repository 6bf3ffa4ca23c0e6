"""The work for a share or a tick must not grow with history. Counted in rows, not in time."""

from harness import wait_until

DAYS = 300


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
