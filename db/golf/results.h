/* Announced results, as they were stored. */
#pragma once

#include "core/golf/tally.h"
#include "db/golf/channels.h"

struct result {
    struct round round;       /* its format has only the scoring */
    const struct card *cards; /* in the order of tally_cards(), with today's names */
    size_t card_count;
};

/* False if the channel has announced no round of that number. */
bool db_result_read(struct db *db, struct channel_key key, int number, struct result *result);
