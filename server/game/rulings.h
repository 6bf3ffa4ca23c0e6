/*
 * Strikes a submission that was a mistake, and takes that back. Each of these tells the channel
 * what it changed and returns NULL, or else returns why nothing has. Save the game afterwards.
 */
#pragma once

#include "server/base/json.h"
#include "server/game/game.h"

/* `official` must be entitled to it. */
json_t *rulings_void(struct game *game, const char *official, const char *player);
json_t *rulings_unvoid(struct game *game, const char *official, const char *player);

/* `void me` (F4). */
json_t *rulings_withdraw(struct game *game, const char *player);

/* The button on a note (F4, Q6), for the player's own share. `thread_ts` may be NULL. */
json_t *rulings_count(struct game *game, const char *player, int puzzle, int64_t sent_at,
                      const char *thread_ts);
