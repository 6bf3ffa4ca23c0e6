/* How a player scores beside those who had the same words. Higher is weaker. */
#pragma once

#include <stddef.h>

#include "core/golf/stats.h"

enum {
    HANDICAP_DAYS = 60,
    HANDICAP_LEVEL_DAYS = 20, /* imagined days at the others' mean, so that luck counts less */
};

/* Everyone's scores on one day. */
struct day_total {
    int players;
    int strokes;
};

struct handicap {
    double strokes; /* a hole */
    int days;       /* that it comes from */
};

/*
 * From the first HANDICAP_DAYS of `scores`, which is newest first, that someone else played too.
 * `totals` is indexed by puzzle.
 */
struct handicap handicap_of(const struct stats_score *scores, size_t count,
                            const struct day_total *totals);

/* Halves round away from 0. */
int handicap_hundredths(struct handicap handicap);

/* What the first player gets from the second over so many holes: at most one on each. */
int handicap_strokes(struct handicap own, struct handicap other, int holes);
