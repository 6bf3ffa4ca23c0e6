#include "db/outbox/status.h"

struct service_status db_status_read(struct db *db)
{
    static const char SELECT[] =
        "SELECT (SELECT at FROM last_tick WHERE only_row), (SELECT count(*) FROM outbox),"
        " (SELECT min(queued_at) FROM lanes a, LATERAL (SELECT queued_at FROM outbox"
        "  WHERE team = a.team AND channel = a.channel AND lane = a.lane"
        "  ORDER BY id LIMIT 1) first),"
        " (SELECT count(*) FROM channels c WHERE absence = 'token' AND NOT EXISTS"
        "  (SELECT FROM installations WHERE team = c.team AND token IS NULL))";
    struct db_rows *rows = db_query(db, SELECT, DB_NO_ARGS);
    if (!db_next(rows)) {
        return (struct service_status){0};
    }
    return (struct service_status){db_get_int64(rows, 0), db_get_int64(rows, 1),
                                   db_get_int64(rows, 2), db_get_int64(rows, 3)};
}

void db_tick_record(struct db *db, int64_t now)
{
    static const char UPSERT[] = "INSERT INTO last_tick (at) VALUES ($1)"
                                 " ON CONFLICT (only_row) DO UPDATE SET at = excluded.at";
    db_query(db, UPSERT, DB_ARGS(db_int(now)));
}

bool db_outbox_is_busy(struct db *db)
{
    static const char SELECT[] =
        "SELECT FROM lanes WHERE lease IS NOT NULL"
        " OR ready_at <= statement_timestamp() + interval '200 ms' LIMIT 1";
    return db_next(db_query(db, SELECT, DB_NO_ARGS));
}
