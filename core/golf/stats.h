/* One player's statistics in one channel. */
#pragma once

#include "core/shares/share.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct stats_score {
    int puzzle;
    int score; /* 1 to SCORE_FAILED */
    bool hard;
};

/* All zero for someone who has not played. */
struct stats {
    int played;
    int average_hundredths;         /* 367 is 3.67; X counts 7 */
    int distribution[SCORE_FAILED]; /* games by score - 1, so the last is X */
    int hard_percent;

    /* Days solved in a row. An X or an unexcused unplayed day ends one; today is not that yet. */
    int current_streak;
    int best_streak;
};

/*
 * `scores` is oldest first, one to a puzzle. Those after `today` were sent early and are left out
 * until their day opens. `excused` says of each day from 0 through today whether it was a day off
 * or away, and may be NULL for none.
 */
struct stats stats_compute(const struct stats_score *scores, size_t count, int today,
                           const bool *excused);

/* Strokes per game in hundredths, halves rounded up; 0 without games. */
int stats_average(int64_t strokes, int64_t games);
