#include "db/weekly/squads.h"

#include <string.h>

#include "db/golf/zones.h"

struct id_list db_get_squad_names(const struct db_rows *rows, int column)
{
    char *text = db_printf(db_of(rows), "%s", db_get_text(rows, column));
    struct id_list names = {db_new(db_of(rows), strlen(text) / 2 + 1, sizeof *names.ids), 0};
    char *rest = NULL;
    for (char *name = strtok_r(text, "\n", &rest); name != NULL;
         name = strtok_r(NULL, "\n", &rest)) {
        names.ids[names.count++] = name;
    }
    return names;
}

struct db_value db_squad_names(struct db *db, const char *const *names, size_t count)
{
    const char *text = "";
    for (size_t i = 0; i < count; i++) {
        text = db_printf(db, "%s%s%s", text, i > 0 ? "\n" : "", names[i]);
    }
    return db_text(text);
}

static struct lineup read_lineup(const struct db_rows *rows)
{
    struct lineup lineup = {.monday = db_get_int(rows, 0), .playing = db_get_bool(rows, 1)};
    struct id_list names = db_get_squad_names(rows, 2);
    for (; (size_t)lineup.squad_count < names.count; lineup.squad_count++) {
        lineup.names[lineup.squad_count] = names.ids[lineup.squad_count];
    }
    struct id_list players = db_get_ids(rows, 3);
    const int *squads = db_get_ints(rows, 4, &lineup.member_count);
    lineup.members = db_new(db_of(rows), lineup.member_count, sizeof *lineup.members);
    for (size_t i = 0; i < lineup.member_count; i++) {
        lineup.members[i] = (struct squad_member){players.ids[i], squads[i]};
    }
    return lineup;
}

struct lineups db_lineups(struct db *db, struct channel_key key, struct period days)
{
    static const char SELECT[] =
        "SELECT first_day, playing, " SQUAD_NAMES
        ", coalesce(players, '{}'), places FROM lineups l,"
        " LATERAL (SELECT array_agg(player::text) AS players, array_agg(squad) AS places"
        "  FROM (SELECT * FROM squad_members WHERE team = $1 AND channel = $2"
        "   AND first_day = l.first_day ORDER BY player) m) members"
        " WHERE team = $1 AND channel = $2 AND first_day <= $4 AND first_day >= coalesce(("
        "  SELECT max(first_day) FROM lineups WHERE team = $1 AND channel = $2 AND first_day <= $3"
        " ), 0) ORDER BY first_day";
    struct db_rows *rows =
        db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(days.first), db_int(days.last)));
    struct lineup *list = db_new(db, db_count(rows), sizeof *list);
    for (size_t i = 0; db_next(rows); i++) {
        list[i] = read_lineup(rows);
    }
    return (struct lineups){list, db_count(rows)};
}

void db_lineup_save(struct db *db, struct channel_key key, const struct lineup *lineup)
{
    static const char DELETE[] =
        "DELETE FROM lineups WHERE team = $1 AND channel = $2 AND first_day >= $3";
    static const char INSERT[] =
        "WITH added AS (INSERT INTO lineups VALUES ($1::text, $2::text, $3, $4, " SQUAD_NAMES_FROM(
            "$5") "))"
                  " INSERT INTO squad_members SELECT $1::text, $2::text, $3, * FROM "
                  "unnest($6::text[], $7::int[])";
    struct id_list players = {db_new(db, lineup->member_count, sizeof *players.ids), 0};
    int *squads = db_new(db, lineup->member_count, sizeof *squads);
    for (; players.count < lineup->member_count; players.count++) {
        players.ids[players.count] = lineup->members[players.count].user;
        squads[players.count] = lineup->members[players.count].squad;
    }
    db_query(db, DELETE, DB_ARGS(DB_KEY(key), db_int(lineup->monday)));
    db_query(db, INSERT,
             DB_ARGS(DB_KEY(key), db_int(lineup->monday), db_bool(lineup->playing),
                     db_squad_names(db, lineup->names, (size_t)lineup->squad_count),
                     db_ids(db, players), db_ints(db, squads, players.count)));
}

bool db_squads_played_before(struct db *db, struct channel_key key, int monday)
{
    static const char SELECT[] =
        "SELECT FROM lineups WHERE team = $1 AND channel = $2"
        " AND first_day < $3 AND playing AND cardinality(squads) > 1 LIMIT 1";
    return db_next(db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(monday))));
}

const struct zoned_player *db_zoned_players(struct db *db, const char *team, struct id_list players,
                                            int64_t now)
{
    /* Slack's word for a zone is unchecked. A clock is what it shows in each of the next 53 weeks.
     */
    static const char SELECT[] =
        "WITH zoned AS (SELECT id, (SELECT timezone FROM people WHERE team = $1 AND player = id"
        "   AND timezone = ANY ($4::text[])) AS zone FROM unnest($2::text[]) id OFFSET 0),"
        " clocks AS MATERIALIZED (SELECT zone, md5(ARRAY (SELECT wall_clock($3 + week * "
        "604800000000, zone)"
        "   FROM generate_series(0, 52) week)::text) AS clock FROM zoned GROUP BY zone)"
        " SELECT id, zone, clock FROM zoned LEFT JOIN clocks USING (zone)"
        " ORDER BY clock, zone COLLATE \"C\", id COLLATE \"C\"";
    struct zones zones = db_zones(db);
    struct db_rows *rows =
        db_query(db, SELECT,
                 DB_ARGS(db_text(team), db_ids(db, players), db_int(now),
                         db_ids(db, (struct id_list){(const char **)zones.names, zones.count})));
    struct zoned_player *read = db_new(db, players.count, sizeof *read);
    for (size_t i = 0; db_next(rows); i++) {
        read[i] =
            (struct zoned_player){db_get_text(rows, 0), db_get_text(rows, 1), db_get_text(rows, 2)};
    }
    return read;
}

void db_squads_pass_on(struct db *db, const char *team, const char *player, const char *heir)
{
    db_query(db, "UPDATE squad_members SET player = $3::text WHERE team = $1 AND player = $2",
             DB_ARGS(db_text(team), db_text(player), db_text(heir)));
}
