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
    struct db_rows *rows = db_query_row(db, SELECT, DB_NO_ARGS);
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

void db_delivery_error_record(struct db *db, struct channel_key key, struct delivery_error error)
{
    /* A channel that is changing its id is skipped, not waited for. */
    static const char UPSERT[] =
        "INSERT INTO delivery_errors (team, channel, at, kind, method, error)"
        " SELECT DISTINCT ON (team, channel) a.* FROM unnest($1::text[], $2::text[], $3::int8[],"
        "  $4::text[], $5::text[], $6::text[]) a (team, channel, at, kind, method, error),"
        " LATERAL (SELECT FROM channels WHERE team = a.team AND channel = a.channel"
        "  FOR KEY SHARE SKIP LOCKED) known ORDER BY team, channel"
        " ON CONFLICT (team, channel) DO UPDATE SET at = excluded.at, kind = excluded.kind,"
        "  method = excluded.method, error = excluded.error";
    db_defer(db, DB_LOCKS_ERRORS, UPSERT,
             DB_ARGS(DB_KEY(key), db_int(error.at), db_text(error.kind), db_text(error.method),
                     db_text(error.error)));
}

bool db_delivery_error_read(struct db *db, struct channel_key key, struct delivery_error *error)
{
    static const char SELECT[] =
        "SELECT at, kind, method, error FROM delivery_errors WHERE team = $1 AND channel = $2";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(DB_KEY(key)));
    if (!db_next(rows)) {
        return false;
    }
    *error = (struct delivery_error){db_get_int64(rows, 0), db_get_text(rows, 1),
                                     db_get_text(rows, 2), db_get_text(rows, 3)};
    return true;
}

void db_socket_report_save(struct db *db, struct socket_report report)
{
    static const char UPSERT[] =
        "INSERT INTO socket_report (at, trouble) VALUES ($1, $2) ON CONFLICT (only_row)"
        " DO UPDATE SET at = excluded.at, trouble = excluded.trouble"
        " WHERE socket_report.at <= excluded.at";
    db_query(db, UPSERT, DB_ARGS(db_int(report.at), db_text(report.trouble)));
}

struct socket_report db_socket_report_read(struct db *db)
{
    struct db_rows *rows = db_query(db, "SELECT at, trouble FROM socket_report", DB_NO_ARGS);
    return db_next(rows) ? (struct socket_report){db_get_int64(rows, 0), db_get_text(rows, 1)}
                         : (struct socket_report){0, ""};
}
