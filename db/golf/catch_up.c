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
