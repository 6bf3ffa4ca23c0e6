#include "db/rooms/room_wins.h"

int db_room_wins(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] =
        "SELECT wins FROM room_wins WHERE team = $1 AND channel = $2 AND player = $3";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player)));
    return db_next(rows) ? db_get_int(rows, 0) : 0;
}

void db_room_win_add(struct db *db, struct channel_key key, const char *player)
{
    static const char UPSERT[] =
        "INSERT INTO room_wins (team, channel, player, wins) VALUES ($1, $2, $3, 1)"
        " ON CONFLICT (team, channel, player) DO UPDATE SET wins = room_wins.wins + 1";
    db_query(db, UPSERT, DB_ARGS(DB_KEY(key), db_text(player)));
}

void db_room_wins_erase(struct db *db, const char *team, const char *player)
{
    static const char DELETE[] = "DELETE FROM room_wins WHERE team = $1 AND player = $2";
    db_query(db, DELETE, DB_ARGS(db_text(team), db_text(player)));
}
