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

struct db_rows *db_day_off_note_request(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] =
        "SELECT n FROM unnest($1::text[], $2::text[], $3::text[])"
        " WITH ORDINALITY a (team, channel, player, n), LATERAL (SELECT FROM day_off_notes"
        "  WHERE team = a.team AND channel = a.channel AND player = a.player OFFSET 0) d ORDER BY "
        "n";
    return db_gather(db, SELECT, DB_ARGS(db_text(key.team), db_text(key.channel), db_text(player)));
}

bool db_day_off_note_add(struct db_rows *request, struct channel_key key, const char *player)
{
    static const char INSERT[] =
        "INSERT INTO day_off_notes SELECT * FROM unnest($1::text[], $2::text[], $3::text[])";
    struct db *db = db_of(request);
    const char *added = db_printf(db, "day off note %s %s %s", key.team, key.channel, player);
    if (db_count(request) > 0 || db_recall(db, added, &(int64_t){0})) {
        return false;
    }
    db_gather(db, INSERT, DB_ARGS(db_text(key.team), db_text(key.channel), db_text(player)));
    db_note(db, added, 1);
    return true;
}

void db_day_off_notes_forget(struct db *db, const char *team, const char *player)
{
    db_query(db, "DELETE FROM day_off_notes WHERE team = $1 AND player = $2",
             DB_ARGS(db_text(team), db_text(player)));
}
