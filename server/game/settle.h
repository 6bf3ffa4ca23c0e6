/* Brings a channel up to the present: its tally, its morning posts, and when to look again. */
#pragma once

#include "server/game/game.h"

struct tick_counts {
    int64_t channels;
    int64_t standings;
    int64_t results;
};

/*
 * Safe at any time and any number of times (G17). `submissions` is from db_submissions_request(),
 * or NULL to ask now. Adds to `counts`. Save the game afterwards.
 */
void game_settle(struct game *game, struct db_rows *submissions, struct tick_counts *counts);
