#include "db/golf/results.h"

#include <string.h>

#include "db/golf/rounds.h"

static struct card read_card(const struct db_rows *rows, const struct round *round)
{
    struct card card = {
        .user = db_get_text(rows, 0),
        .name = db_get_text(rows, 1),
        .hole_count = round->hole_count,
        .scoring = round->format->scoring,
    };
    size_t count = 0;
    const int *scores = db_get_ints(rows, 2, &count);
    for (size_t hole = 0; hole < count && hole < ROUND_HOLES_MAX; hole++) {
        card.scores[hole] = scores[hole];
    }
    const int *played = db_get_ints(rows, 3, &count);
    for (size_t i = 0; i < count; i++) {
        card.played[round_hole_index(round, played[i])] = true;
    }
    tally_add_up(&card);
    return card;
}

bool db_result_read(struct db *db, struct channel_key key, int number, struct result *result)
{
    static const char ROUND[] = "SELECT puzzles, last_day, drop, ties FROM rounds"
                                " WHERE team = $1 AND channel = $2 AND number = $3 AND announced";
    static const char CARDS[] =
        "SELECT player, (SELECT name FROM shown_names WHERE team = $1 AND player = c.player),"
        "  scores, ARRAY (SELECT puzzle FROM shares WHERE team = $1 AND player = c.player"
        "   AND channel = $2 AND puzzle = ANY ($4::int[]) AND outcome = 'played')"
        " FROM cards c WHERE team = $1 AND channel = $2 AND number = $3";
    struct db_value team = db_text(key.team);
    struct db_value channel = db_text(key.channel);
    struct db_rows *rows = db_query(db, ROUND, DB_ARGS(team, channel, db_int(number)));
    if (!db_next(rows)) {
        return false;
    }
    size_t holes = 0;
    const int *puzzles = db_get_ints(rows, 0, &holes);
    struct format *format = db_new(db, 1, sizeof *format);
    format->scoring = db_scoring_read(rows, 2);
    *result = (struct result){.round = {.number = number,
                                        .format = format,
                                        .hole_count = (int)holes,
                                        .last_day = db_get_int(rows, 1),
                                        .length = (int)holes}};
    memcpy(result->round.holes, puzzles, holes * sizeof *puzzles);

    rows = db_query(db, CARDS, DB_ARGS(team, channel, db_int(number), db_ints(db, puzzles, holes)));
    struct card *cards = db_new(db, db_count(rows), sizeof *cards);
    while (db_next(rows)) {
        cards[result->card_count++] = read_card(rows, &result->round);
    }
    tally_rank(cards, result->card_count, true);
    result->cards = cards;
    return result->card_count > 0;
}
