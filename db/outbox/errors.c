#include "db/outbox/errors.h"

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
             DB_ARGS(db_text(key.team), db_text(key.channel), db_int(error.at), db_text(error.kind),
                     db_text(error.method), db_text(error.error)));
}

bool db_delivery_error_read(struct db *db, struct channel_key key, struct delivery_error *error)
{
    static const char SELECT[] =
        "SELECT at, kind, method, error FROM delivery_errors WHERE team = $1 AND channel = $2";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel)));
    if (!db_next(rows)) {
        return false;
    }
    *error = (struct delivery_error){db_get_int64(rows, 0), db_get_text(rows, 1),
                                     db_get_text(rows, 2), db_get_text(rows, 3)};
    return true;
}
