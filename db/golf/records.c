#include "db/golf/records.h"

#include <string.h>

#include "core/golf/anonymous.h"
#include "db/golf/rounds.h"
#include "db/golf/shares.h"

/* OFFSET 0 hides the outcome, whose index would have a small table's plan read every player. */
#define OWN_SHARES(rest) "(SELECT * FROM shares WHERE team = $1 AND " rest " OFFSET 0) own"
#define OWN_OLDEST_FIRST OWN_SHARES("channel = $2 AND player = $3 ORDER BY puzzle")
#define OWN_ANYWHERE OWN_SHARES("player = $2")

size_t db_scores_of(struct db *db, struct channel_key key, const char *player,
                    const struct stats_score **scores)
{
    static const char SELECT[] =
        "SELECT puzzle, score, hard FROM " OWN_OLDEST_FIRST " WHERE " IS_SCORE " ORDER BY puzzle";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player)));
    struct stats_score *read = db_new(db, db_count(rows), sizeof *read);
    for (size_t i = 0; db_next(rows); i++) {
        read[i] =
            (struct stats_score){db_get_int(rows, 0), db_get_int(rows, 1), db_get_bool(rows, 2)};
    }
    *scores = read;
    return db_count(rows);
}

int db_rounds_won(struct db *db, struct channel_key key, const char *player)
{
    static const char SELECT[] =
        "SELECT count(*) FROM cards WHERE team = $1 AND channel = $2 AND player = $3 AND won";
    return db_get_int(db_query_row(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player))), 0);
}

size_t db_channels_read(struct db_rows *rows, const char ***channels)
{
    *channels = db_new(db_of(rows), db_count(rows), sizeof **channels);
    for (size_t i = 0; db_next(rows); i++) {
        (*channels)[i] = db_get_text(rows, 0);
    }
    return db_count(rows);
}

size_t db_channels_played(struct db *db, const char *team, const char *player,
                          const char ***channels)
{
    static const char SELECT[] = "SELECT channel FROM " OWN_ANYWHERE " WHERE " IS_SUBMISSION
                                 " GROUP BY channel ORDER BY max(puzzle) DESC, channel";
    return db_channels_read(db_query(db, SELECT, DB_ARGS(db_text(team), db_text(player))),
                            channels);
}

const char *db_latest_channel(struct db *db, const char *team, const char *player, int64_t since)
{
    static const char SELECT[] =
        "SELECT channel, ts, true AS golf FROM " OWN_ANYWHERE " WHERE ts > $3::int8"
        " AND " IS_SUBMISSION " UNION ALL SELECT channel, ts, false FROM side_scores"
        "  WHERE team = $1 AND player = $2 AND ts > $3::int8 AND NOT corrected"
        " ORDER BY golf DESC, ts DESC LIMIT 1";
    return db_get_text(
        db_query_row(db, SELECT, DB_ARGS(db_text(team), db_text(player), db_int(since))), 0);
}

bool db_last_card(struct db *db, struct channel_key key, const char *player, struct past_card *past)
{
    static const char SELECT[] =
        "SELECT number, scores, won, ARRAY (SELECT array_position(r.puzzles, puzzle)"
        "  FROM shares WHERE team = $1 AND channel = $2 AND player = $3"
        "  AND puzzle = ANY (r.puzzles) AND outcome = 'played'), drop, ties"
        " FROM rounds r JOIN cards USING (team, channel, number)"
        " WHERE team = $1 AND channel = $2 AND player = $3 AND finished ORDER BY number DESC LIMIT "
        "1";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_text(player)));
    if (!db_next(rows)) {
        return false;
    }
    size_t holes = 0;
    const int *scores = db_get_ints(rows, 1, &holes);
    holes = holes < ROUND_HOLES_MAX ? holes : ROUND_HOLES_MAX;
    *past = (struct past_card){
        .round = db_get_int(rows, 0),
        .card = {.hole_count = (int)holes, .scoring = db_scoring_read(rows, 4)},
        .won = db_get_bool(rows, 2),
    };
    memcpy(past->card.scores, scores, holes * sizeof *scores);
    tally_add_up(&past->card);
    const int *played = db_get_ints(rows, 3, &holes);
    for (size_t i = 0; i < holes; i++) {
        past->card.played[played[i] - 1] = true;
    }
    return true;
}

size_t db_players_read(struct db_rows *rows, const struct named_player **players)
{
    struct named_player *read = db_new(db_of(rows), db_count(rows), sizeof *read);
    for (size_t i = 0; db_next(rows); i++) {
        read[i] = (struct named_player){db_get_text(rows, 0), db_get_text(rows, 1)};
    }
    *players = read;
    return db_count(rows);
}

size_t db_players(struct db *db, struct channel_key key, const struct named_player **players)
{
    static const char SELECT[] =
        "SELECT player, (SELECT name FROM shown_names WHERE team = $1 AND player = t.player)"
        " FROM (SELECT player FROM score_totals WHERE team = $1 AND channel = $2"
        "  UNION SELECT player FROM disqualifications WHERE team = $1 AND channel = $2"
        "  UNION SELECT player FROM people p, LATERAL (SELECT FROM side_scores WHERE team = $1"
        "   AND player = p.player AND channel = $2 ORDER BY game LIMIT 1) s WHERE team = $1) t"
        " WHERE player NOT LIKE '" ANONYMOUS_ID_PREFIX "%' ORDER BY 1";
    return db_players_read(db_query(db, SELECT, DB_ARGS(DB_KEY(key))), players);
}

/* Whole spans come from score_totals, and the days before and after them from the shares. */
static struct db_rows *request_totals(struct db *db, struct channel_key key, int first_day,
                                      int last_day)
{
    static const char SELECT[] =
        "WITH parts (player, games, strokes, wins) AS ("
        " SELECT player, games, strokes, 0 FROM score_totals"
        "  WHERE team = $1 AND channel = $2 AND span >= $5 AND span < $6"
        " UNION ALL SELECT player, 1, score, 0"
        "  FROM (VALUES ($3::int, $7::int), ($8::int, $4::int)) days (since, until),"
        "  LATERAL (SELECT player, score FROM shares WHERE team = $1 AND channel = $2"
        "   AND puzzle >= since AND puzzle < until AND " IS_SCORE " ORDER BY puzzle) s"
        " UNION ALL SELECT player, 0, 0, 1 FROM cards"
        "  WHERE team = $1 AND channel = $2 AND won AND number >= (SELECT min(number)"
        "   FROM rounds WHERE team = $1 AND channel = $2"
        "   AND last_day >= $3) AND number <= (SELECT max(number)"
        "   FROM rounds WHERE team = $1 AND channel = $2 AND last_day < $4))"
        " SELECT player, (SELECT name FROM shown_names WHERE team = $1 AND player = t.player),"
        "  sum(games), sum(strokes), sum(wins) FROM parts t"
        " WHERE player NOT LIKE '" ANONYMOUS_ID_PREFIX "%' GROUP BY player HAVING sum(games) > 0"
        " ORDER BY 2, 1";
    int end = last_day + 1;
    int first_span = (first_day + SPAN_DAYS - 1) / SPAN_DAYS;
    int end_span = end / SPAN_DAYS;
    int before_until = first_span < end_span ? first_span * SPAN_DAYS : end;
    int after_since = first_span < end_span ? end_span * SPAN_DAYS : end;
    return db_query(db, SELECT,
                    DB_ARGS(DB_KEY(key), db_int(first_day), db_int(end), db_int(first_span),
                            db_int(end_span), db_int(before_until), db_int(after_since)));
}

struct field_totals db_field_read(struct db_rows *rows, int first_played)
{
    struct db *db = db_of(rows);
    size_t count = db_count(rows);
    struct leader *leaders = db_new(db, count, sizeof *leaders);
    struct named_player *players = db_new(db, count, sizeof *players);
    for (size_t i = 0; db_next(rows); i++) {
        players[i] = (struct named_player){db_get_text(rows, 0), db_get_text(rows, 1)};
        leaders[i] = (struct leader){.player = i,
                                     .games = db_get_int(rows, 2),
                                     .strokes = db_get_int(rows, 3),
                                     .rounds_won = db_get_int(rows, 4)};
    }
    return (struct field_totals){leaders, players, count, first_played};
}

struct field_totals db_field_totals(struct db *db, struct channel_key key, int first_day,
                                    int last_day)
{
    static const char FIRST[] =
        "SELECT puzzle FROM shares WHERE team = $1 AND channel = $2 AND " IS_SCORE
        " ORDER BY puzzle LIMIT 1";
    struct db_rows *first = db_query(db, FIRST, DB_ARGS(DB_KEY(key)));
    struct db_rows *rows = request_totals(db, key, first_day, last_day);
    return db_field_read(rows, db_next(first) ? db_get_int(first, 0) : last_day);
}

size_t db_past_rounds(struct db *db, struct channel_key key, int newest, int limit,
                      const struct past_round **rounds)
{
    /* A row for each winner. */
    static const char SELECT[] =
        "SELECT number, puzzles[1], puzzles[cardinality(puzzles)], announced, players,"
        "  net, player, (SELECT name FROM shown_names WHERE team = $1 AND player = w.player),"
        "  drop, best_loser, amended"
        " FROM (SELECT * FROM rounds r, LATERAL (SELECT count(*) AS players,"
        "   array_agg(player) FILTER (WHERE won) AS winners,"
        "   min(total - dropped) FILTER (WHERE won) AS net,"
        "   min(total - dropped) FILTER (WHERE NOT won) AS best_loser"
        "   FROM cards WHERE team = $1 AND channel = $2 AND number = r.number) field"
        "  WHERE team = $1 AND channel = $2 AND number <= $3 AND finished AND winners IS NOT NULL"
        "  ORDER BY number DESC LIMIT $4) r, unnest(winners) w (player)"
        " ORDER BY number DESC, 8, player";
    struct db_rows *rows =
        db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(newest), db_int(limit)));
    struct past_round *read = db_new(db, (size_t)limit, sizeof *read);
    size_t count = 0;
    while (db_next(rows)) {
        if (count == 0 || read[count - 1].number != db_get_int(rows, 0)) {
            struct card winner = {.net = db_get_int(rows, 5), .rank = 1};
            struct card loser = {.net = db_get_int(rows, 9), .rank = 2};
            read[count++] = (struct past_round){
                .number = db_get_int(rows, 0),
                .first_day = db_get_int(rows, 1),
                .last_day = db_get_int(rows, 2),
                .announced = db_get_bool(rows, 3),
                .amended = db_get_bool(rows, 10),
                .player_count = db_get_int(rows, 4),
                .winning_total = winner.net,
                .drop = db_get_int(rows, 8),
                .on_countback = !db_is_null(rows, 9) && tally_won_on_countback(&winner, &loser),
            };
        }
        struct past_round *round = &read[count - 1];
        if (round->winner_count < PAST_WINNERS_MAX) {
            round->winners[round->winner_count] =
                (struct named_player){db_get_text(rows, 6), db_get_text(rows, 7)};
        }
        round->winner_count++;
    }
    *rounds = read;
    return count;
}
