/* A player beside others who had the same words: the fair comparisons. */
#pragma once

#include "core/golf/stats.h"

enum {
    GAINED_WINDOW = 60
};

/* From the first player's side. */
struct rivalry {
    int days; /* that both played */
    int won;
    int lost;
    int halved;
    int average_hundredths[2];
    int run;      /* how many of the latest days went the same way */
    int run_sign; /* 1 for won, -1 for lost, 0 for halved */
};

/* Both lists are oldest first. Scores after `today` are left out. */
struct rivalry rivalry_compare(const struct stats_score *own, size_t own_count,
                               const struct stats_score *other, size_t other_count, int today);

/* A hole that at least one other played. */
struct shared_hole {
    int score;
    int others;
    int others_strokes;
};

/* The average of the others' mean less one's own score, in hundredths. 0 without holes. */
int rivalry_strokes_gained(const struct shared_hole *holes, size_t count);
