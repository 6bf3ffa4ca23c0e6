/* How the whole field played one hole. */
#pragma once

#include "core/golf/tally.h"

enum {
    RECAP_NAMED_MAX = 3,
};

struct recap {
    int puzzle;
    int played;
    int average_hundredths;
    int best;
    int best_count;
    const struct submission *best_shots[RECAP_NAMED_MAX]; /* the first of them */
};

/* Someone must have played the puzzle. */
struct recap recap_of(int puzzle, const struct submission *submissions, size_t count);
