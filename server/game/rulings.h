/* Strikes a submission that was a mistake, and takes that back. */
#pragma once

#include "server/base/json.h"
#include "server/game/game.h"

/*
 * `official` must be entitled to it. Each tells the channel what it changed, and returns the
 * private answer. Save the game afterwards.
 */
json_t *rulings_void(struct game *game, const char *official, const char *player);
json_t *rulings_unvoid(struct game *game, const char *official, const char *player);
