#include "db/golf/disqualifications.h"

struct periods db_get_periods(const struct db_rows *rows, int column)
{
    size_t count = 0;
    const int *days = db_get_ints(rows, column, &count);
    struct period *list = db_new(db_of(rows), count / 2, sizeof *list);
    for (size_t i = 0; i < count / 2; i++) {
        list[i] = (struct period){days[2 * i], days[2 * i + 1]};
    }
    return (struct periods){list, count / 2};
}

static void mark_shares(struct db *db, struct channel_key key, const char *player)
{
    static const char UPDATE[] = "UPDATE shares SET disqualified = NOT disqualified"
                                 " WHERE team = $1 AND channel = $2 AND player = $3 AND "
                                 "disqualified <> " SHARE_IS_DISQUALIFIED;
    db_query(db, UPDATE, DB_ARGS(DB_KEY(key), db_text(player)));
}

void db_disqualified_shares_mark(struct db *db, struct channel_key key)
{
    static const char UPDATE[] =
        "UPDATE shares SET disqualified = true FROM disqualifications d WHERE d.team = $1"
        " AND d.channel = $2 AND " OF_THE_SHARE " AND puzzle BETWEEN first_day AND last_day";
    db_query(db, UPDATE, DB_ARGS(DB_KEY(key)));
}

void db_disqualify(struct db *db, struct channel_key key, const char *player, struct period days)
{
    static const char UPSERT[] =
        "INSERT INTO disqualifications AS d VALUES ($1, $2, $3, $4, $5)"
        " ON CONFLICT (team, player, channel, first_day)"
        " DO UPDATE SET last_day = greatest(d.last_day, excluded.last_day)";
    db_query(db, UPSERT,
             DB_ARGS(DB_KEY(key), db_text(player), db_int(days.first), db_int(days.last)));
    mark_shares(db, key, player);
}

void db_reinstate(struct db *db, struct channel_key key, const char *player)
{
    db_query(db, "DELETE FROM disqualifications WHERE team = $1 AND channel = $2 AND player = $3",
             DB_ARGS(DB_KEY(key), db_text(player)));
    mark_shares(db, key, player);
}
