/* Brings a channel up to the present: its tally, its morning posts, and when to look again. */
#pragma once

#include "server/game/game.h"

struct tick_counts {
    int64_t channels;
    int64_t standings;
    int64_t results;
};

/* Apart from settling, so that the requests for many channels travel together. */
struct settle_request {
    struct db_rows *submissions; /* of the played days as they were last saved */
    struct db_rows *kept_posts;
};
struct settle_request settle_request(struct db *db, struct channel_key key);

/* A tick's first step, for the same reason: makes the requests that only some channels need. */
void settle_prepare(struct game *game);

/* Safe at any time and any number of times. Adds to `counts`. Save the game afterwards. */
void game_settle(struct game *game, struct settle_request request, struct tick_counts *counts);

/* The same for one game, outside a tick. */
void game_settle_now(struct game *game);

/* Whether a result or Cup that ends on that day must wait. Whatever ends that settles the game. */
bool settle_must_wait(const struct game *game, int last_day);
