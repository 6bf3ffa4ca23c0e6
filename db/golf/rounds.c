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

void db_round_add(struct db *db, struct channel_key key, const struct tallied_round *tallied)
{
    static const char INSERT_ROUND[] =
        "INSERT INTO rounds (team, channel, number, puzzles, finished, announced, last_day,"
        " drop, ties, days_off) SELECT team, channel, number, puzzles::int[], finished, announced,"
        " last_day, drop, ties, days_off::int[]"
        " FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::bool[], $6::bool[],"
        "  $7::int[], $8::int2[], $9::text[], $10::text[])"
        "  a (team, channel, number, puzzles, finished, announced, last_day, drop, ties, days_off)";
    static const char INSERT_CARD[] =
        "INSERT INTO cards (team, channel, number, player, scores, total, won, dropped)"
        " SELECT team, channel, number, player, scores::int2[], total, won, dropped"
        " FROM unnest($1::text[], $2::text[], $3::int[], $4::text[], $5::text[], $6::int2[],"
        "  $7::bool[], $8::int2[]) a (team, channel, number, player, scores, total, won, dropped)";
    struct db_value team = db_text(key.team);
    struct db_value channel = db_text(key.channel);
    struct db_value number = db_int(tallied->round->number);
    size_t holes = (size_t)tallied->closed_holes;
    struct scoring scoring = tallied->round->format->scoring;
    struct day_list off = tallied->days_off;
    db_gather(db, INSERT_ROUND,
              DB_ARGS(team, channel, number, db_ints(db, tallied->round->holes, holes),
                      db_bool(tallied->finished), db_bool(tallied->announced),
                      tallied->finished ? db_int(tallied->round->last_day) : db_text(NULL),
                      db_int(scoring.drop), db_text(choice_name(TIES_CHOICES, (int)scoring.ties)),
                      tallied->announced ? db_ints(db, off.days, off.count) : db_text(NULL)));
    for (size_t i = 0; i < tallied->card_count; i++) {
        const struct card *card = &tallied->cards[i];
        db_gather(db, INSERT_CARD,
                  DB_ARGS(team, channel, number, db_text(card->user),
                          db_ints(db, card->scores, holes), db_int(card->total), db_bool(card->won),
                          db_int(card->total - card->net)));
    }
}
