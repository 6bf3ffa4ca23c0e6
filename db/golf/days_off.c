#include "db/golf/days_off.h"

size_t db_recorded_days(struct db *db, struct channel_key key, const struct recorded_days **days)
{
    static const char SELECT[] =
        "SELECT * FROM (SELECT coalesce(lag(last_day) OVER (ORDER BY number) + 1, puzzles[1]),"
        "  last_day, days_off FROM rounds WHERE team = $1 AND channel = $2 AND announced) r"
        " WHERE days_off IS NOT NULL";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel)));
    struct recorded_days *read = db_new(db, db_count(rows), sizeof *read);
    for (struct recorded_days *each = read; db_next(rows); each++) {
        each->first = db_get_int(rows, 0);
        each->last = db_get_int(rows, 1);
        each->off.days = db_get_ints(rows, 2, &each->off.count);
    }
    *days = read;
    return db_count(rows);
}

bool db_day_off_note_add(struct db *db, struct channel_key key, const char *player)
{
    static const char INSERT[] = "INSERT INTO day_off_notes VALUES ($1, $2, $3)"
                                 " ON CONFLICT DO NOTHING RETURNING true";
    return db_next(
        db_query(db, INSERT, DB_ARGS(db_text(key.team), db_text(key.channel), db_text(player))));
}

void db_day_off_notes_forget(struct db *db, const char *team, const char *player)
{
    db_query(db, "DELETE FROM day_off_notes WHERE team = $1 AND player = $2",
             DB_ARGS(db_text(team), db_text(player)));
}
