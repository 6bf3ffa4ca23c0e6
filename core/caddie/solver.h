/*
 * Searches for best play. A cost is the sum, over a position's answers, of the weight times the
 * guesses still needed. Internal to core/caddie/.
 */
#pragma once

#include "core/caddie/shortlist.h"

struct solver {
    const struct word *guesses;
    struct pattern_table *table; /* of those */
    bool hard;
    size_t width; /* how many guesses are followed up in a position */
    uint64_t work;
    uint64_t work_limit; /* past it, only one is */
};

struct play {
    struct word word;
    double cost;
};

/* The best play that it finds. If none costs less than `ceiling`: no word, and an infinite cost. */
struct play solver_best(struct solver *solver, const struct position *position, double ceiling);

/* The cost of playing `word`, and then the best that it finds. The position may be empty. */
double solver_after(struct solver *solver, const struct position *position, struct word word);

double position_weight(const struct position *position);
