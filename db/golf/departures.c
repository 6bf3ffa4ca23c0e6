#include "db/golf/departures.h"

void db_departure_add(struct db *db, struct channel_key key, const char *player, int64_t at)
{
    static const char UPSERT[] =
        "INSERT INTO departures (team, channel, player, at)"
        " SELECT $1::text, $2::text, $3::text, $4::int8"
        " WHERE EXISTS (SELECT FROM rows_of_person($1, $3) WHERE channel = $2)"
        " ON CONFLICT (team, player, channel)"
        " DO UPDATE SET at = greatest(departures.at, excluded.at)";
    db_query(db, UPSERT, DB_ARGS(DB_KEY(key), db_text(player), db_int(at)));
}

void db_departure_end(struct db *db, struct channel_key key, const char *player, int64_t at)
{
    static const char DELETE[] = "DELETE FROM departures"
                                 " WHERE team = $1 AND channel = $2 AND player = $3 AND at <= $4";
    db_query(db, DELETE, DB_ARGS(DB_KEY(key), db_text(player), db_int(at)));
}

bool db_has_departed(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] =
        "SELECT FROM departures WHERE team = $1 AND channel = $2 AND player = $3"
        " AND NOT EXISTS (SELECT FROM shares WHERE team = $1 AND channel = $2 AND player = $3"
        "  AND ts > at AND " IS_OWN_POST ")";
    return db_next(db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player))));
}

bool db_has_shared_since(struct db *db, struct channel_key key, const char *player, int64_t since)
{
    /* The bound on the puzzle keeps it to the end of an index. */
    static const char SELECT[] =
        "SELECT FROM shares WHERE team = $1 AND channel = $2 AND player = $3"
        " AND puzzle >= puzzle_of(wall_clock($4, 'UTC')) - 2 AND ts > $4::int8"
        " AND outcome = 'played' AND " IS_OWN_POST " LIMIT 1";
    return db_next(db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player), db_int(since))));
}

void db_departures_forget(struct db *db, const char *team, const char *player)
{
    db_query(db, "DELETE FROM departures WHERE team = $1 AND player = $2",
             DB_ARGS(db_text(team), db_text(player)));
}
