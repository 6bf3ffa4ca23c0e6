/* Two players, on the days when both had the same word. */
#pragma once

#include "core/golf/stats.h"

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
