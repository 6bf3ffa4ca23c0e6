/* Which days make a Cup. They follow from the dated choices of `cup`, whenever ticks come. */
#pragma once

#include <stddef.h>

#include "core/golf/period.h"

enum cup_span {
    CUP_MONTH,
    CUP_QUARTER,
    CUP_YEAR,
    CUP_OFF,
};

struct cup_term {
    int first_day;
    enum cup_span span;
};

struct cup_terms {
    struct cup_term *list; /* oldest first, from day 0; none until the setting first changes */
    size_t count;
    enum cup_span chosen;
};

/* The days of the Cup that `day` is in. False if the Cup is off then. */
bool cup_terms_days(const struct cup_terms *terms, int day, struct period *days);

/* Makes a choice today, and returns the day from which it applies. Needs room for two more. */
int cup_terms_choose(struct cup_terms *terms, enum cup_span span, int today);
