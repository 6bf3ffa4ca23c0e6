/* Which puzzle of a side game is open. LinkedIn's turn at one instant for the whole world. */
#pragma once

#include "core/side/games.h"
#include "server/game/game.h"

/* `side` may be NULL, for Wordle. */
int side_today(const struct game *game, const struct side_game *side);

/* Of LinkedIn's puzzles that are open at that minute of the channel's day. */
int side_linkedin_day(const struct game *game, int minute);

/*
 * For days off, a puzzle is of the day at whose noon it is open. For LinkedIn's that is 1 day after
 * its own date far enough east, and otherwise 0.
 */
int side_linkedin_lag(const struct game *game);
