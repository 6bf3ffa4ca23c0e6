/* How the whole field played one hole. */
#pragma once

#include "core/golf/tally.h"

enum {
    RECAP_NAMED_MAX = 3,
    RECAP_STREAK_MIN = 3, /* a shorter one is no news */
};

struct recap {
    int puzzle;
    int played;
    int average_hundredths;
    int best;
    int best_count;
    const struct submission *best_shots[RECAP_NAMED_MAX]; /* the first of them */
    int streak;
};

/* Days in a row on which someone solved it, ending with `day`. */
struct streak {
    int day;
    int length;
};

/* Leaves the streak at 0. Someone must have played the puzzle. */
struct recap recap_of(int puzzle, const struct submission *submissions, size_t count);

/* Carries a streak on through `day`. `submissions` has those of the days between, in any order. */
int recap_streak(struct streak earlier, int day, const struct timeline *timeline,
                 const struct submission *submissions, size_t count);
