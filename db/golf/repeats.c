#include "db/golf/repeats.h"

bool db_heard_first(struct db *db, struct channel_key key, const char *ts, int64_t heard_at)
{
    static const char UPSERT[] =
        "INSERT INTO heard_commands AS h VALUES (sha256(convert_to($1, 'UTF8')), $2::int8)"
        " ON CONFLICT (digest) DO UPDATE SET heard_at = h.heard_at RETURNING heard_at";
    const char *message = db_printf(db, "%s:%s:%s", key.team, key.channel, ts);
    struct db_rows *rows = db_query(db, UPSERT, DB_ARGS(db_text(message), db_int(heard_at)));
    return db_next(rows) && db_get_int64(rows, 0) == heard_at;
}

void db_heard_prune(struct db *db, int64_t before)
{
    db_query(db, "DELETE FROM heard_commands WHERE heard_at < $1::int8", DB_ARGS(db_int(before)));
}

/* Far longer than a request's signature is good for. */
static const int64_t KEPT_FOR = INSTANT_HOUR;

bool db_shown_answer_add(struct db *db, struct channel_key key, int64_t pressed_at)
{
    static const char INSERT[] =
        "INSERT INTO showings (team, channel, pressed_at) VALUES ($1, $2, $3)"
        " ON CONFLICT DO NOTHING RETURNING true";
    static const char DELETE[] =
        "DELETE FROM showings WHERE team = $1 AND channel = $2 AND pressed_at < $3::int8";
    struct db_rows *added = db_query(db, INSERT, DB_ARGS(DB_KEY(key), db_int(pressed_at)));
    db_query(db, DELETE, DB_ARGS(DB_KEY(key), db_int(pressed_at - KEPT_FOR)));
    return db_next(added);
}
