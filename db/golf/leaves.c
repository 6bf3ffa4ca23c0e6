#include "db/golf/leaves.h"

#include <string.h>

#define SELECT_LEAVES                                                                              \
    "SELECT player, first_day, last_day, seen, back_day, back_seen FROM leaves"                    \
    " WHERE team = $1 AND channel = $2"

size_t db_leaves_read(struct db *db, struct db_rows *rows, const struct player_leaves **read)
{
    struct leave *leaves = db_new(db, db_count(rows), sizeof *leaves);
    struct player_leaves *players = db_new(db, db_count(rows) + 1, sizeof *players);
    size_t count = 0;
    for (struct leave *leave = leaves; db_next(rows); leave++) {
        *leave = (struct leave){db_get_int(rows, 1), db_get_int(rows, 2), db_get_int(rows, 3),
                                AWAY_NOT_BACK, AWAY_NOT_BACK};
        if (!db_is_null(rows, 4)) {
            leave->back_day = db_get_int(rows, 4);
            leave->back_seen = db_get_int(rows, 5);
        }
        if (count == 0 || strcmp(players[count - 1].player, db_get_text(rows, 0)) != 0) {
            players[count++] = (struct player_leaves){db_get_text(rows, 0), leave, 0};
        }
        players[count - 1].count++;
    }
    *read = players;
    return count;
}

struct player_leaves db_leaves_of(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] = SELECT_LEAVES " AND player = $3 ORDER BY position";
    const struct player_leaves *players = NULL;
    db_leaves_read(db, db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player))), &players);
    return players[0];
}

size_t db_leaves_within(struct db *db, struct channel_key key, struct period days,
                        const struct player_leaves **read)
{
    static const char SELECT[] =
        SELECT_LEAVES " AND last_day >= $3 AND first_day <= $4 ORDER BY player, position";
    struct db_rows *rows =
        db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(days.first), db_int(days.last)));
    return db_leaves_read(db, rows, read);
}

void db_leave_add(struct db *db, struct channel_key key, const char *player,
                  const struct leave *leave)
{
    static const char INSERT[] =
        "INSERT INTO leaves (team, channel, player, position, first_day, last_day, seen)"
        " SELECT $1::text, $2::text, $3::text, coalesce(max(position) + 1, 0), $4, $5, $6"
        " FROM leaves WHERE team = $1 AND channel = $2";
    db_query(db, INSERT,
             DB_ARGS(DB_KEY(key), db_text(player), db_int(leave->first_day),
                     db_int(leave->last_day), db_int(leave->seen)));
}

void db_leave_end(struct db *db, struct channel_key key, const char *player,
                  const struct leave *leave)
{
    static const char UPDATE[] =
        "UPDATE leaves SET back_day = $5, back_seen = $6 WHERE team = $1 AND channel = $2"
        " AND player = $3 AND first_day = $4 AND back_day IS NULL";
    db_query(db, UPDATE,
             DB_ARGS(DB_KEY(key), db_text(player), db_int(leave->first_day),
                     db_int(leave->back_day), db_int(leave->back_seen)));
    static const char DELETE_UNUSED[] =
        "DELETE FROM leaves WHERE team = $1 AND channel = $2 AND player = $3"
        " AND back_seen = seen AND back_day <= first_day";
    db_query(db, DELETE_UNUSED, DB_ARGS(DB_KEY(key), db_text(player)));
}

void db_leaves_forget(struct db *db, const char *team, const char *player)
{
    struct db_args args = DB_ARGS(db_text(team), db_text(player));
    db_query(db, "DELETE FROM leaves WHERE team = $1 AND player = $2", args);
    db_query(db, "DELETE FROM day_off_notes WHERE team = $1 AND player = $2", args);
}

bool db_day_off_note_add(struct db *db, struct channel_key key, const char *player)
{
    static const char INSERT[] =
        "INSERT INTO day_off_notes SELECT * FROM unnest($1::text[], $2::text[], $3::text[])";
    const char *added = db_printf(db, "day off note %s %s %s", key.team, key.channel, player);
    if (db_recall(db, added, &(int64_t){0})) {
        return false;
    }
    db_gather(db, INSERT, DB_ARGS(DB_KEY(key), db_text(player)));
    db_note(db, added, 1);
    return true;
}
