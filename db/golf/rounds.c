#include "db/golf/rounds.h"

struct scoring db_scoring_read(const struct db_rows *rows, int column)
{
    int ties = choice_named(TIES_CHOICES, db_get_text(rows, column + 1), TIES_SHARE);
    return (struct scoring){db_get_int(rows, column), (enum ties)ties};
}

void db_rounds_clear(struct db *db, struct channel_key key, int announced_rounds)
{
    static const char DELETE[] =
        "DELETE FROM rounds WHERE ctid = ANY (ARRAY (SELECT r.ctid"
        " FROM unnest($1::text[], $2::text[], $3::int[]) a (team, channel, number),"
        " LATERAL (SELECT ctid FROM rounds WHERE team = a.team AND channel = a.channel"
        "  AND number > a.number AND NOT announced OFFSET 0) r))";
    db_gather(db, DELETE,
              DB_ARGS(db_text(key.team), db_text(key.channel), db_int(announced_rounds)));
}

void db_card_add(struct db *db, struct channel_key key, int number, const struct card *card)
{
    static const char INSERT[] =
        "INSERT INTO cards (team, channel, number, player, scores, total, won, dropped)"
        " SELECT team, channel, number, player, scores::int2[], total, won, dropped"
        " FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::text[], $6::int2[],"
        "  $7::bool[], $8::int2[]) a (team, channel, number, player, scores, total, won, dropped)";
    db_gather(db, INSERT,
              DB_ARGS(db_text(key.team), db_text(key.channel), db_int(number), db_text(card->user),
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
              DB_ARGS(db_text(key.team), db_text(key.channel), db_int(round->number),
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
             DB_ARGS(db_text(key.team), db_text(key.channel), db_int(number), db_text(player)));
}

void db_round_mark_amended(struct db *db, struct channel_key key, int number)
{
    db_query(db,
             "UPDATE rounds SET amended = true WHERE team = $1 AND channel = $2 AND number = $3",
             DB_ARGS(db_text(key.team), db_text(key.channel), db_int(number)));
}
