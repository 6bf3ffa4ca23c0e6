#include "db/golf/shown_answers.h"

/* Far longer than a request's signature is good for. */
static const int64_t KEPT_FOR = INSTANT_HOUR;

bool db_shown_answer_add(struct db *db, struct channel_key key, int64_t pressed_at)
{
    static const char INSERT[] =
        "INSERT INTO showings (team, channel, pressed_at) VALUES ($1, $2, $3)"
        " ON CONFLICT DO NOTHING RETURNING true";
    static const char DELETE[] =
        "DELETE FROM showings WHERE team = $1 AND channel = $2 AND pressed_at < $3::int8";
    struct db_value team = db_text(key.team);
    struct db_value channel = db_text(key.channel);
    struct db_rows *added = db_query(db, INSERT, DB_ARGS(team, channel, db_int(pressed_at)));
    db_query(db, DELETE, DB_ARGS(team, channel, db_int(pressed_at - KEPT_FOR)));
    return db_next(added);
}
