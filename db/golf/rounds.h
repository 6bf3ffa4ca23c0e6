/* The stored tally. Writes need the channel's lock. */
#pragma once

#include "core/golf/tally.h"
#include "db/golf/channels.h"

struct tallied_round {
    const struct round *round;
    int closed_holes;
    bool finished;
    bool announced;
    struct day_list days_off; /* of an announced one: since the round before it */
    const struct card *cards;
    size_t card_count;
};

/* From the columns `drop` and `ties` of a round, of which the first is `column`. */
struct scoring db_scoring_read(const struct db_rows *rows, int column);

/* Makes way for a new tally. Announced rounds stay. */
void db_rounds_clear(struct db *db, struct channel_key key, int announced_rounds);
void db_round_add(struct db *db, struct channel_key key, const struct tallied_round *tallied);
