/* A leaderboard, of golf or of a side game. */
#pragma once

#include "core/base/board.h"
#include "server/game/game.h"

/*
 * `argument` may name a side game. False unless the rest is nothing, for this month, a period's
 * name, or as period_read() takes it. Those with too few games to be ranked get no row, but for
 * `reader`, who may be NULL.
 */
bool leaders_describe(struct board *board, const struct game *game, const char *argument,
                      const char *reader);
