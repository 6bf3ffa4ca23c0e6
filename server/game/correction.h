/* Scores that officials set (F5). Save the game after each of these. */
#pragma once

#include "core/golf/verdict.h"
#include "server/base/json.h"
#include "server/game/game.h"

/*
 * Sets `player`'s score for `day` and tells the channel, or else returns why not. `official` must
 * be entitled to it. `score` is 0 for none.
 */
json_t *correction_make(struct game *game, const char *official, const char *player, int day,
                        int score);

/* Stores a correction that was removed from another game, without a word. */
void correction_restore(struct game *game, const char *player, const struct entry *correction);
