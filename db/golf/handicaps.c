#include "db/golf/handicaps.h"

#include "db/golf/honours.h"
#include "db/golf/records.h"

/* For each player: a day since which they have `limit` scores, and true; or else their first day.
 */
static struct db_rows *request_reach(struct db *db, struct channel_key key, struct id_list players,
                                     int day, int limit)
{
    static const char SELECT[] =
        "SELECT least(coalesce(since, first), $4), since IS NOT NULL"
        " FROM unnest($3::text[]) WITH ORDINALITY p (id, n),"
        " LATERAL (SELECT (SELECT puzzle FROM shares WHERE team = $1 AND channel = $2"
        "  AND player = id ORDER BY puzzle LIMIT 1) AS first OFFSET 0) own"
        " LEFT JOIN LATERAL (SELECT step * $6 AS since FROM (SELECT step, sum(games) OVER (ORDER "
        "BY back)"
        "   FROM generate_series($4::int / $6::int, first / $6, -1) WITH ORDINALITY s (step, back),"
        "   LATERAL (SELECT games FROM score_totals WHERE team = $1 AND channel = $2"
        "    AND span = step AND player = id OFFSET 0) t) running"
        "  WHERE sum >= $5 LIMIT 1) reach ON true ORDER BY n";
    return db_query(
        db, SELECT,
        DB_ARGS(DB_KEY(key), db_ids(db, players), db_int(day), db_int(limit), db_int(SPAN_DAYS)));
}

const struct handicap *db_handicaps(struct db *db, struct channel_key key, struct id_list players,
                                    int day)
{
    struct handicap *handicaps = db_new(db, players.count, sizeof *handicaps);
    bool cut_short = true;
    /* Days played alone do not count, nor those after `day`, so it may take a second look. */
    for (int limit = HANDICAP_DAYS + 2; cut_short; limit *= 2) {
        struct db_rows *reach = request_reach(db, key, players, day, limit);
        bool *has_more = db_new(db, players.count, sizeof *has_more);
        struct period days = {day, day};
        for (size_t i = 0; db_next(reach); i++) {
            days.first = db_get_int(reach, 0) < days.first ? db_get_int(reach, 0) : days.first;
            has_more[i] = db_get_bool(reach, 1);
        }
        struct score_sheet sheet = db_score_sheet_read(db_score_sheet_request(db, key, days), days);
        cut_short = false;
        for (size_t i = 0; i < players.count; i++) {
            handicaps[i] = handicap_of(&sheet, players.ids[i]);
            cut_short |= handicaps[i].days < HANDICAP_DAYS && has_more[i];
        }
    }
    return handicaps;
}
