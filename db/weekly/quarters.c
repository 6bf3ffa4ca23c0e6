#include "db/weekly/quarters.h"

#include "db/weekly/squads.h"

struct quarters db_quarters(struct db *db, struct channel_key key, struct period days)
{
    /* A row for each player, or else one without. */
    static const char SELECT[] =
        "SELECT last_day, " SQUAD_NAMES ", cardinality(players), id,"
        "  (SELECT name FROM shown_names WHERE team = $1 AND player = id)"
        " FROM quarters LEFT JOIN unnest(players) id ON true WHERE team = $1 AND channel = $2"
        " AND last_day BETWEEN $3 AND $4 ORDER BY last_day, id COLLATE \"C\"";
    struct db_rows *rows =
        db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(days.first), db_int(days.last)));
    struct quarter *list = db_new(db, db_count(rows), sizeof *list);
    size_t count = 0;
    while (db_next(rows)) {
        struct period quarter = period_of_months(db_get_int(rows, 0), 3);
        if (count == 0 || list[count - 1].days.last != quarter.last) {
            list[count++] = (struct quarter){
                .days = quarter,
                .players = db_new(db, (size_t)db_get_int(rows, 2), sizeof *list->players),
                .squads = db_get_squad_names(rows, 1),
            };
        }
        if (!db_is_null(rows, 3)) {
            list[count - 1].players[list[count - 1].player_count++] =
                (struct named_player){db_get_text(rows, 3), db_get_text(rows, 4)};
        }
    }
    return (struct quarters){list, count};
}

void db_quarter_save(struct db *db, struct channel_key key, const struct quarter *quarter)
{
    static const char UPSERT[] =
        "INSERT INTO quarters VALUES ($1::text, $2::text, $3, $4, " SQUAD_NAMES_FROM(
            "$5") ")"
                  " ON CONFLICT (team, channel, last_day)"
                  " DO UPDATE SET players = excluded.players, squads = excluded.squads";
    struct id_list players = {db_new(db, quarter->player_count, sizeof *players.ids), 0};
    for (; players.count < quarter->player_count; players.count++) {
        players.ids[players.count] = quarter->players[players.count].user;
    }
    db_query(db, UPSERT,
             DB_ARGS(DB_KEY(key), db_int(quarter->days.last), db_ids(db, players),
                     db_squad_names(db, quarter->squads.ids, quarter->squads.count)));
}

void db_quarters_pass_on(struct db *db, const char *team, const char *player, const char *heir)
{
    static const char UPDATE[] = "UPDATE quarters SET players = array_replace(players, $2, $3)"
                                 " WHERE team = $1 AND $2 = ANY (players)";
    db_query(db, UPDATE, DB_ARGS(db_text(team), db_text(player), db_text(heir)));
}
