#include "db/golf/honours.h"

#include <string.h>

#include "db/golf/records.h"

#define NAME_OF(player) "(SELECT name FROM shown_names WHERE team = a.team AND player = " player ")"
/* Grouped channel by channel, so that only the players need sorting. */
#define PLAYERS_SPANS                                                                              \
    " LATERAL (SELECT player, array_agg(span) AS spans, string_agg(digits::text, ' ') AS digits"   \
    " FROM score_totals WHERE " IN_THE_CHANNEL                                                     \
    " AND span BETWEEN since AND until GROUP BY player)"
#define WINNING_CARDS CHANNEL_ROWS("cards", " AND won AND number BETWEEN since AND until")
#define THEIR_ROUND CHANNEL_ROWS("rounds", " AND number = c.number")
#define RANGES                                                                                     \
    " FROM unnest($1::text[], $2::text[], $3::int[], $4::int[])"                                   \
    " WITH ORDINALITY a (team, channel, since, until, n),"

struct db_rows *db_score_sheet_request(struct db *db, struct channel_key key, struct period days)
{
    static const char SELECT[] =
        "SELECT n, player, " NAME_OF("t.player") ", spans, digits" RANGES PLAYERS_SPANS
                                                 " t ORDER BY n, player COLLATE \"C\"";
    return db_gather(
        db, SELECT,
        DB_ARGS(DB_KEY(key), db_int(days.first / SPAN_DAYS), db_int(days.last / SPAN_DAYS)));
}

struct score_sheet db_score_sheet_read(struct db_rows *rows, struct period days)
{
    struct db *db = db_of(rows);
    struct score_sheet sheet = {.days = days,
                                .lines = db_new(db, db_count(rows), sizeof *sheet.lines)};
    while (days.first <= days.last && db_next(rows)) {
        uint8_t *scores = db_new(db, (size_t)(days.last - days.first) + 1, sizeof *scores);
        size_t span_count = 0;
        const int *spans = db_get_ints(rows, 2, &span_count);
        const char *digits = db_get_text(rows, 3);
        bool played = false;
        for (size_t i = 0; i < span_count; i++) {
            int end = (spans[i] + 1) * SPAN_DAYS; /* a span's digits have no leading zeros */
            for (int day = end - (int)strcspn(digits, " "); day < end; day++, digits++) {
                if (day >= days.first && day <= days.last && *digits != '0') {
                    scores[day - days.first] = (uint8_t)(*digits - '0');
                    played = true;
                }
            }
            digits += *digits == ' ';
        }
        if (played) {
            sheet.lines[sheet.line_count++] = (struct sheet_line){
                .player = {db_get_text(rows, 0), db_get_text(rows, 1)}, .scores = scores};
        }
    }
    sheet_add_up(&sheet, db_arena(db));
    return sheet;
}

struct db_rows *db_wins_request(struct db *db, struct channel_key key, int first, int last)
{
    static const char SELECT[] =
        "SELECT n, c.number, puzzles[1], puzzles[cardinality(puzzles)], cardinality(puzzles), drop,"
        " total - dropped, player" RANGES WINNING_CARDS " c," THEIR_ROUND
        " r WHERE announced OR c.number < 0 ORDER BY n, c.number, player";
    return db_gather(db, SELECT, DB_ARGS(DB_KEY(key), db_int(first), db_int(last)));
}

struct wins db_wins_read(struct db_rows *rows)
{
    struct win *list = db_new(db_of(rows), db_count(rows), sizeof *list);
    for (struct win *win = list; db_next(rows); win++) {
        *win = (struct win){.round = db_get_int(rows, 0),
                            .days = {db_get_int(rows, 1), db_get_int(rows, 2)},
                            .holes = db_get_int(rows, 3),
                            .drop = db_get_int(rows, 4),
                            .net = db_get_int(rows, 5),
                            .user = db_get_text(rows, 6)};
    }
    return (struct wins){list, db_count(rows)};
}

struct titles db_titles(struct db *db, struct channel_key key)
{
    /* A row for each winner. The kinds are those of enum title_kind. */
    static const char SELECT[] =
        "SELECT kind, first_day, last_day, player, coalesce(squad, " NAME_OF(
            "a.player") ") FROM ("
                        " SELECT team, channel, 0 AS kind, first_day, last_day, player, NULL AS "
                        "squad"
                        "  FROM cups JOIN cup_entries USING (team, channel, last_day) WHERE won"
                        " UNION ALL SELECT team, channel, 1, NULL, last_day, unnest(players), NULL "
                        "FROM quarters"
                        " UNION ALL SELECT team, channel, 2, NULL, last_day, NULL, unnest(squads) "
                        "FROM quarters) a"
                        " WHERE team = $1 AND channel = $2 ORDER BY last_day DESC, kind, 5, player";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(DB_KEY(key)));
    struct title *list = db_new(db, db_count(rows), sizeof *list);
    struct board_player *winner = db_new(db, db_count(rows), sizeof *winner);
    size_t count = 0;
    for (; db_next(rows); winner++) {
        enum title_kind kind = (enum title_kind)db_get_int(rows, 0);
        struct period days = {db_get_int(rows, 1), db_get_int(rows, 2)};
        if (count == 0 || list[count - 1].kind != kind || list[count - 1].days.last != days.last) {
            days = kind == TITLE_CUP ? days : period_of_months(days.last, 3);
            list[count++] = (struct title){kind, days, winner, 0};
        }
        *winner = (struct board_player){db_get_text(rows, 3), db_get_text(rows, 4)};
        list[count - 1].winner_count++;
    }
    return (struct titles){list, count};
}

/* For each player: a day since which they have `limit` scores, and true; or else their first. */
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
