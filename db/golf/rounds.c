#include "db/golf/rounds.h"

#include <string.h>

#include "core/golf/earlier.h"
#include "db/golf/shares.h"

struct scoring db_scoring_read(const struct db_rows *rows, int column)
{
    int ties = choice_named(TIES_CHOICES, db_get_text(rows, column + 1), TIES_SHARE);
    return (struct scoring){db_get_int(rows, column), (enum ties)ties};
}

#define UNANNOUNCED_ROUNDS CHANNEL_ROWS("rounds", " AND number > a.number AND NOT announced")

void db_rounds_clear(struct db *db, struct channel_key key, int announced_rounds)
{
    static const char DELETE[] = "DELETE FROM rounds WHERE ctid = ANY (ARRAY (SELECT r.ctid"
                                 " FROM unnest($1::text[], $2::text[], $3::int[]) a (team, "
                                 "channel, number)," UNANNOUNCED_ROUNDS " r))";
    db_gather(db, DELETE, DB_ARGS(DB_KEY(key), db_int(announced_rounds)));
}

void db_card_add(struct db *db, struct channel_key key, int number, const struct card *card)
{
    static const char INSERT[] =
        "INSERT INTO cards (team, channel, number, player, scores, total, won, dropped)"
        " SELECT team, channel, number, player, scores::int2[], total, won, dropped"
        " FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::text[], $6::int2[],"
        "  $7::bool[], $8::int2[]) a (team, channel, number, player, scores, total, won, dropped)";
    db_gather(db, INSERT,
              DB_ARGS(DB_KEY(key), db_int(number), db_text(card->user),
                      db_ints(db, card->scores, (size_t)card->hole_count), db_int(card->total),
                      db_bool(card->won), db_int(card->total - card->net)));
}

void db_round_add(struct db *db, struct channel_key key, const struct tallied_round *tallied)
{
    static const char INSERT[] =
        "INSERT INTO rounds (team, channel, number, puzzles, finished, last_day, drop, ties,"
        " announced, announced_at, days_off) SELECT team, channel, number, puzzles::int[],"
        " last_day IS NOT NULL, last_day, drop, ties, at IS NOT NULL, at, days_off::int[]"
        " FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::int[], $6::int2[],"
        "  $7::text[], $8::int8[], $9::text[])"
        "  a (team, channel, number, puzzles, last_day, drop, ties, at, days_off)";
    const struct round *round = tallied->round;
    const struct announcement *announced = tallied->announcement;
    struct scoring scoring = round->format->scoring;
    db_gather(db, INSERT,
              DB_ARGS(DB_KEY(key), db_int(round->number),
                      db_ints(db, round->holes, (size_t)tallied->closed_holes),
                      tallied->finished ? db_int(round->last_day) : db_text(NULL),
                      db_int(scoring.drop), db_text(choice_name(TIES_CHOICES, (int)scoring.ties)),
                      announced != NULL ? db_int(announced->at) : db_text(NULL),
                      announced != NULL
                          ? db_ints(db, announced->days_off.days, announced->days_off.count)
                          : db_text(NULL)));
    for (size_t i = 0; i < tallied->card_count; i++) {
        db_card_add(db, key, round->number, &tallied->cards[i]);
    }
}

void db_card_remove(struct db *db, struct channel_key key, int number, const char *player)
{
    db_query(db,
             "DELETE FROM cards WHERE team = $1 AND channel = $2 AND number = $3 AND player = $4",
             DB_ARGS(DB_KEY(key), db_int(number), db_text(player)));
}

void db_round_mark_amended(struct db *db, struct channel_key key, int number)
{
    db_query(db,
             "UPDATE rounds SET amended = true WHERE team = $1 AND channel = $2 AND number = $3",
             DB_ARGS(DB_KEY(key), db_int(number)));
}

#define SELECT_ROUNDS                                                                              \
    "SELECT number, puzzles, last_day, drop, ties, announced_at, days_off, excuses_cards, amended" \
    " FROM rounds WHERE team = $1 AND channel = $2"

static struct announced_round read_round(const struct db_rows *rows)
{
    size_t holes = 0;
    const int *puzzles = db_get_ints(rows, 1, &holes);
    struct format *format = db_new(db_of(rows), 1, sizeof *format);
    format->scoring = db_scoring_read(rows, 3);
    struct announced_round read = {
        .round = {.number = db_get_int(rows, 0),
                  .format = format,
                  .hole_count = (int)holes,
                  .last_day = db_get_int(rows, 2),
                  .length = (int)holes},
        .announcement = {.at = db_get_int64(rows, 5),
                         .days_off = db_get_days(rows, 6),
                         .excuses_cards = db_get_bool(rows, 7),
                         .amended = db_get_bool(rows, 8)},
    };
    memcpy(read.round.holes, puzzles, holes * sizeof *puzzles);
    return read;
}

size_t db_announced_rounds(struct db *db, struct channel_key key, struct period days,
                           const struct announced_round **rounds)
{
    static const char SELECT[] =
        "(" SELECT_ROUNDS " AND announced AND last_day >= $3 AND last_day < $4) UNION ALL"
        " (" SELECT_ROUNDS
        " AND announced AND last_day >= $4 ORDER BY last_day LIMIT 1) ORDER BY number";
    struct db_rows *rows =
        db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(days.first), db_int(days.last)));
    struct announced_round *read = db_new(db, db_count(rows), sizeof *read);
    for (size_t i = 0; db_next(rows); i++) {
        read[i] = read_round(rows);
    }
    *rounds = read;
    return db_count(rows);
}

bool db_announced_round(struct db *db, struct channel_key key, int number,
                        struct announced_round *round)
{
    struct db_rows *rows =
        db_query(db, SELECT_ROUNDS " AND number = $3 AND (announced OR number < 0)",
                 DB_ARGS(DB_KEY(key), db_int(number)));
    if (!db_next(rows)) {
        return false;
    }
    *round = read_round(rows);
    return true;
}

struct db_rows *db_cards_request(struct db *db, struct channel_key key, int number)
{
    static const char SELECT[] =
        "SELECT player, scores, won, CASE WHEN won THEN"
        "  (SELECT name FROM shown_names WHERE team = $1 AND player = c.player) END"
        " FROM cards c WHERE team = $1 AND channel = $2 AND number = $3 ORDER BY player";
    return db_query(db, SELECT, DB_ARGS(DB_KEY(key), db_int(number)));
}

size_t db_cards_read(struct arena *arena, struct db_rows *rows, struct card **cards)
{
    *cards = arena_new(arena, db_count(rows), sizeof **cards);
    for (struct card *card = *cards; db_next(rows); card++) {
        size_t holes = 0;
        const int *scores = db_get_ints(rows, 1, &holes);
        *card = (struct card){.user = db_get_text(rows, 0),
                              .hole_count = holes < ROUND_HOLES_MAX ? (int)holes : ROUND_HOLES_MAX,
                              .won = db_get_bool(rows, 2),
                              .name = db_get_text(rows, 3)};
        memcpy(card->scores, scores, (size_t)card->hole_count * sizeof *scores);
    }
    return db_count(rows);
}

struct db_rows *db_round_scores_request(struct db *db, struct channel_key key,
                                        const struct round *round, struct day_list days)
{
    return (round_is_earlier(round->number) ? db_any_submissions_request_on
                                            : db_submissions_request_on)(db, key, days);
}

bool db_result_read(struct db *db, struct channel_key key, int number, struct result *result)
{
    struct announced_round announced;
    if (!db_announced_round(db, key, number, &announced)) {
        return false;
    }
    *result = (struct result){.round = announced.round, .announcement = announced.announcement};
    int holes = result->round.hole_count;
    const struct submission *submissions = NULL;
    size_t count = db_submissions_read(
        db_arena(db),
        db_round_scores_request(db, key, &result->round,
                                (struct day_list){result->round.holes, (size_t)holes}),
        &submissions);
    struct card *cards = db_new(db, tally_player_count(submissions, count), sizeof *cards);
    result->cards = cards;
    result->card_count = tally_cards((struct tally_scope){&result->round, holes, holes, true},
                                     submissions, count, cards);
    return result->card_count > 0;
}

size_t db_recorded_days(struct db *db, struct channel_key key, const struct recorded_days **days)
{
    static const char SELECT[] =
        "SELECT * FROM (SELECT coalesce(lag(last_day) OVER (ORDER BY number) + 1, puzzles[1]),"
        "  last_day, days_off FROM rounds WHERE team = $1 AND channel = $2 AND announced) r"
        " WHERE days_off IS NOT NULL";
    struct db_rows *rows = db_query(db, SELECT, DB_ARGS(DB_KEY(key)));
    struct recorded_days *read = db_new(db, db_count(rows), sizeof *read);
    for (struct recorded_days *each = read; db_next(rows); each++) {
        *each =
            (struct recorded_days){db_get_int(rows, 0), db_get_int(rows, 1), db_get_days(rows, 2)};
    }
    *days = read;
    return db_count(rows);
}
