/* The stored tally, and the results announced from it. Writes need the channel's lock. */
#pragma once

#include "core/base/memory.h"
#include "core/golf/tally.h"
#include "db/golf/channels.h"

/* From the columns `drop` and `ties` of a round, of which the first is `column`. */
struct scoring db_scoring_read(const struct db_rows *rows, int column);

/* Makes way for a new tally. Announced rounds stay. */
void db_rounds_clear(struct db *db, struct channel_key key, int announced_rounds);
void db_round_add(struct db *db, struct channel_key key, const struct tallied_round *tallied);

/* In a recount. The first two change one card of an announced round. */
void db_card_remove(struct db *db, struct channel_key key, int number, const char *player);
void db_card_add(struct db *db, struct channel_key key, int number, const struct card *card);
void db_round_mark_amended(struct db *db, struct channel_key key, int number);

/* The announced rounds that cover any of these days, or come next after one. Oldest first. */
size_t db_announced_rounds(struct db *db, struct channel_key key, struct period days,
                           const struct announced_round **rounds);

/* False unless the channel has an announced round of that number, or an earlier one. */
bool db_announced_round(struct db *db, struct channel_key key, int number,
                        struct announced_round *round);

/* A round's stored cards in strcmp() order of `user`, unranked. Only those that won have names. */
struct db_rows *db_cards_request(struct db *db, struct channel_key key, int number);
size_t db_cards_read(struct arena *arena, struct db_rows *rows, struct card **cards);

/* For db_submissions_read(): what counts on these days for that round, or others of its kind. */
struct db_rows *db_round_scores_request(struct db *db, struct channel_key key,
                                        const struct round *round, struct day_list days);

struct result {
    struct round round; /* its format has only the scoring */
    struct announcement announcement;
    const struct card *cards; /* in the order of tally_cards(), with today's names */
    size_t card_count;
};

/* False as for db_announced_round(), or if it has no card left. */
bool db_result_read(struct db *db, struct channel_key key, int number, struct result *result);

/* The days that an announced round accounts for, and which of them were off. */
struct recorded_days {
    int first;
    int last;
    struct day_list off;
};

/* Oldest first. Rounds from before days off were recorded are left out. */
size_t db_recorded_days(struct db *db, struct channel_key key, const struct recorded_days **days);
