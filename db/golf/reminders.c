#include "db/golf/reminders.h"

#include "db/golf/shares.h"

#define SELECT_REMINDER                                                                            \
    "SELECT channel, minute, set_at, last_day, due_at FROM reminders"                              \
    " WHERE team = $1 AND player = $2 AND minute IS NOT NULL"

bool db_reminder_read(struct db *db, const char *team, const char *player, bool lock,
                      struct reminder *reminder)
{
    static const char READ[] = SELECT_REMINDER;
    static const char LOCK[] = SELECT_REMINDER " FOR UPDATE";
    struct db_rows *rows =
        db_query(db, lock ? LOCK : READ, DB_ARGS(db_text(team), db_text(player)));
    if (!db_next(rows)) {
        return false;
    }
    *reminder = (struct reminder){
        .key = {team, db_get_text(rows, 0)},
        .player = player,
        .minute = db_get_int(rows, 1),
        .set_at = db_get_int64(rows, 2),
        .last_day = db_get_int(rows, 3),
        .due_at = db_get_int64(rows, 4),
    };
    return true;
}

void db_reminder_set(struct db *db, const struct reminder *reminder)
{
    static const char UPSERT[] =
        "INSERT INTO reminders (team, player, channel, minute, set_at, due_at)"
        " VALUES ($1, $2, $3, $4, $5, $6) ON CONFLICT (team, player) DO UPDATE"
        " SET channel = $3, minute = $4, set_at = $5, due_at = $6";
    db_query(db, UPSERT,
             DB_ARGS(db_text(reminder->key.team), db_text(reminder->player),
                     db_text(reminder->key.channel), db_int(reminder->minute),
                     db_int(reminder->set_at), db_int(reminder->due_at)));
}

void db_reminder_plan(struct db *db, const struct reminder *reminder)
{
    static const char UPDATE[] = "UPDATE reminders SET last_day = $3, due_at = $4"
                                 " WHERE team = $1 AND player = $2";
    db_query(db, UPDATE,
             DB_ARGS(db_text(reminder->key.team), db_text(reminder->player),
                     db_int(reminder->last_day), db_int(reminder->due_at)));
}

bool db_reminder_turn_off(struct db *db, const char *team, const char *player)
{
    static const char UPDATE[] =
        "UPDATE reminders SET minute = NULL, due_at = NULL"
        " WHERE team = $1 AND player = $2 AND minute IS NOT NULL RETURNING 1";
    return db_next(db_query(db, UPDATE, DB_ARGS(db_text(team), db_text(player))));
}

void db_reminder_delete(struct db *db, const char *team, const char *player)
{
    static const char DELETE[] = "DELETE FROM reminders WHERE team = $1 AND player = $2";
    db_query(db, DELETE, DB_ARGS(db_text(team), db_text(player)));
}

struct db_rows *db_reminders_take_due(struct db *db, int64_t now, int64_t until, int limit)
{
    /* By ctid: a join on the key, if planned while the table was small, reads every row. */
    static const char UPDATE[] =
        "UPDATE reminders SET due_at = $2 WHERE ctid = ANY (ARRAY (SELECT ctid"
        "  FROM reminders WHERE due_at <= $1 ORDER BY due_at LIMIT $3"
        "  FOR UPDATE SKIP LOCKED)) RETURNING team, player";
    return db_query(db, UPDATE, DB_ARGS(db_int(now), db_int(until), db_int(limit)));
}

bool db_player_has_submitted(struct db *db, struct channel_key key, const char *player, int puzzle)
{
    static const char SELECT[] =
        "SELECT FROM shares WHERE team = $1 AND channel = $2 AND player = $3"
        " AND puzzle = $4 AND " IS_SUBMISSION;
    return db_next(db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player), db_int(puzzle))));
}
