/* One player's statistics in one channel. */
#pragma once

#include "core/shares/share.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    HANDICAP_WINDOW = 20,
    HANDICAP_BEST = 8,
    HANDICAP_MIN_SCORES = 5,
};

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

    /*
     * The mean of the best `handicap_best` of the last `handicap_window` scores, less par: -13 is
     * 1.3 under. That is 8 of 20. With fewer scores it is the same two fifths, rounded up (2 of 5,
     * 4 of 10), and below HANDICAP_MIN_SCORES there is no handicap and all three are 0.
     */
    int handicap_tenths;
    int handicap_best;
    int handicap_window;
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
