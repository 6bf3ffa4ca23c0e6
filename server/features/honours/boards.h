/* The channel's champions, records and years, as boards. Each is a board_offer's `describe`. */
#pragma once

#include "core/base/board.h"
#include "server/game/game.h"

bool champions_describe(struct board *board, const struct game *game, const char *argument);
bool records_describe(struct board *board, const struct game *game, const char *argument);

/* `argument` is a year or nothing, and then perhaps a space and a player's id. */
bool review_describe(struct board *board, const struct game *game, const char *argument);
