/* A leaderboard, of golf or of anything else in which a low average is good. */
#pragma once

#include "core/base/board.h"
#include "db/golf/records.h"
#include "server/game/game.h"

struct contest {
    const char *title; /* NULL for golf */
    const char *prize; /* what is won: "round" */
    void (*add_average)(struct buffer *text, int hundredths);
    struct field_totals (*load)(const struct game *game, const void *which, struct period days);
    const void *which;
};

/*
 * False unless `period` is "" for this month, a period's name, or as period_read() takes it. Those
 * with too few games to be ranked get no row, but for `reader`, who may be NULL.
 */
bool leaders_describe(struct board *board, const struct game *game, const struct contest *contest,
                      const char *period, const char *reader);
