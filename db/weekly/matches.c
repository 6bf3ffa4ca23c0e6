#include "db/weekly/matches.h"

#include "core/golf/anonymous.h"
#include "core/golf/guest.h"
#include "db/golf/departures.h"
#include "db/golf/shares.h"

struct match db_match_read(const struct db_rows *rows)
{
    return (struct match){db_get_int(rows, 0),
                          {db_get_text(rows, 1), db_get_text(rows, 2)},
                          {db_get_int(rows, 3), db_get_int(rows, 4)},
                          {db_get_int(rows, 5), db_get_int(rows, 6)}};
}

struct matches db_matches(struct db *db, struct channel_key key, struct period days)
{
    static const char SELECT[] =
        "SELECT " MATCH_COLUMNS " FROM matches WHERE team = $1 AND channel = $2"
        " AND first_day BETWEEN $3 AND $4 ORDER BY first_day, player";
    struct db_rows *rows =
        db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(days.first), db_int(days.last)));
    struct match *list = db_new(db, db_count(rows), sizeof *list);
    for (size_t i = 0; db_next(rows); i++) {
        list[i] = db_match_read(rows);
    }
    return (struct matches){list, db_count(rows)};
}

void db_matches_add(struct db *db, struct channel_key key, struct matches matches)
{
    static const char INSERT[] =
        "INSERT INTO matches (team, channel, first_day, player, opponent, strokes, away)"
        " SELECT team, channel, day, player, opponent, strokes::int[], away::int[] FROM unnest("
        "  $1::text[], $2::text[], $3::int[], $4::text[], $5::text[], $6::text[], $7::text[])"
        "  a (team, channel, day, player, opponent, strokes, away)";
    for (const struct match *each = matches.list; each < matches.list + matches.count; each++) {
        db_gather(db, INSERT,
                  DB_ARGS(DB_KEY(key), db_int(each->monday), db_text(each->players[0]),
                          db_text(each->players[1]), db_ints(db, each->strokes, 2),
                          db_ints(db, each->away, 2)));
    }
}

#define OF_THE_PLAYER " WHERE team = $1 AND channel = $2 AND player = p.player"

struct id_list db_regulars(struct db *db, struct channel_key key, struct period days, int scores,
                           bool only_for_matches)
{
    /* Someone who has shared since they left is back, even if no event said so. */
    static const char SELECT[] =
        "SELECT player FROM (SELECT player FROM shares WHERE team = $1 AND channel = $2"
        "  AND puzzle BETWEEN $3 AND $4 AND " IS_SCORE " GROUP BY player HAVING count(*) >= $5) p"
        " WHERE player NOT LIKE '" ANONYMOUS_ID_PREFIX "%' AND player NOT LIKE '" GUEST_ID_PREFIX
        "%'"
        " AND (SELECT deactivated FROM people WHERE team = $1 AND player = p.player) IS NOT TRUE"
        " AND NOT EXISTS (SELECT FROM departures" OF_THE_PLAYER " AND NOT EXISTS ("
        "  SELECT FROM shares" OF_THE_PLAYER " AND ts > at AND " IS_OWN_POST ") OFFSET 0)"
        " AND NOT EXISTS (SELECT FROM disqualifications" OF_THE_PLAYER
        "  AND $4 + 1 BETWEEN first_day AND last_day OFFSET 0)"
        " AND NOT ($6 AND EXISTS (SELECT FROM match_opt_outs" OF_THE_PLAYER " OFFSET 0))"
        " ORDER BY player";
    struct db_rows *rows = db_query(db, SELECT,
                                    DB_ARGS(DB_KEY(key), db_int(days.first), db_int(days.last),
                                            db_int(scores), db_bool(only_for_matches)));
    struct id_list players = {db_new(db, db_count(rows), sizeof *players.ids), 0};
    while (db_next(rows)) {
        players.ids[players.count++] = db_get_text(rows, 0);
    }
    return players;
}

#define OPT_OUT "match_opt_outs WHERE team = $1 AND channel = $2 AND player = $3"

void db_match_opt_out(struct db *db, struct channel_key key, const char *player, bool out)
{
    static const char INSERT[] = "INSERT INTO match_opt_outs VALUES ($1::text, $2::text, $3::text)"
                                 " ON CONFLICT DO NOTHING";
    db_query(db, out ? INSERT : "DELETE FROM " OPT_OUT, DB_ARGS(DB_KEY(key), db_text(player)));
}

bool db_match_has_opted_out(struct db *db, struct channel_key key, const char *player)
{
    return db_next(db_query(db, "SELECT FROM " OPT_OUT, DB_ARGS(DB_KEY(key), db_text(player))));
}

void db_matches_pass_on(struct db *db, const char *team, const char *player, const char *heir)
{
    struct db_args args = DB_ARGS(db_text(team), db_text(player), db_text(heir));
    db_query(db, "UPDATE matches SET player = $3::text WHERE team = $1 AND player = $2", args);
    db_query(db, "UPDATE matches SET opponent = $3::text WHERE team = $1 AND opponent = $2", args);
    db_query(db, "DELETE FROM match_opt_outs WHERE team = $1 AND player = $2",
             DB_ARGS(db_text(team), db_text(player)));
}
