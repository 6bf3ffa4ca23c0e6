#include "db/rooms/room_cards.h"

bool db_card_drawn(struct db *db, struct room_key key, const char *ts, int revision)
{
    static const char UPDATE[] = "UPDATE rooms SET card_ts = coalesce($3, card_ts),"
                                 " drawn = greatest(drawn, least($4, revision))"
                                 " WHERE team = $1 AND id = $2 RETURNING drawn < revision";
    struct db_rows *rows = db_query(
        db, UPDATE, DB_ARGS(db_text(key.team), db_int(key.id), db_text(ts), db_int(revision)));
    return db_next(rows) && db_get_bool(rows, 0);
}

int64_t db_card_book(struct db *db, const char *team, int64_t now, int64_t length)
{
    static const char UPSERT[] = "INSERT INTO room_card_bookings AS b (team, booked_until)"
                                 " VALUES ($1, $2::int8 + $3::int8) ON CONFLICT (team)"
                                 " DO UPDATE SET booked_until = greatest(b.booked_until, $2) + $3"
                                 " RETURNING booked_until";
    struct db_rows *rows =
        db_query(db, UPSERT, DB_ARGS(db_text(team), db_int(now), db_int(length)));
    return db_next(rows) ? db_get_int64(rows, 0) : now;
}

void db_card_prune_bookings(struct db *db, int64_t now)
{
    static const char DELETE[] = "DELETE FROM room_card_bookings WHERE booked_until < $1";
    db_query(db, DELETE, DB_ARGS(db_int(now)));
}
