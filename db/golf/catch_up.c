#include "db/golf/catch_up.h"

int64_t db_channels_owe_check(struct db *db)
{
    static const char UPDATE[] =
        "WITH owed AS (UPDATE channels SET check_day = $1, due_at = 0"
        " WHERE (team, channel) IN (SELECT team, channel FROM channels c"
        "  WHERE absence IS NULL AND (due_at IS NOT NULL OR introduced"
        "   OR EXISTS (SELECT FROM shares WHERE team = c.team AND channel = c.channel))"
        "  ORDER BY team, channel FOR NO KEY UPDATE)"
        " RETURNING 1) SELECT count(*) FROM owed";
    struct db_rows *rows = db_query(db, UPDATE, DB_ARGS(db_int(CHANNEL_CHECK_OWED)));
    return db_next(rows) ? db_get_int64(rows, 0) : 0;
}

bool db_has_another_check(struct db *db, struct lane_key lane, int64_t job)
{
    static const char SELECT[] = "SELECT true FROM outbox"
                                 " WHERE team = $1 AND channel = $2 AND lane = $3 AND id <> $4"
                                 " LIMIT 1";
    return db_next(db_query(
        db, SELECT,
        DB_ARGS(db_text(lane.team), db_text(lane.channel), db_text(lane.name), db_int(job))));
}
