/* Earlier rounds: those that imported days make, before a channel's round 1. */
#pragma once

#include "core/golf/tally.h"

/*
 * An earlier round's number is its first hole plus this. So it sorts before round 1, and stays the
 * same when more of the past is imported. People know it by its dates.
 */
enum {
    EARLIER_NUMBER_BASE = -1000000
};

static inline bool round_is_earlier(int number)
{
    return number < 0;
}

/*
 * The rounds that these days make and that are over before day `until`, oldest first. `rounds`
 * needs room for one a day. Returns how many there are.
 */
size_t earlier_plan(struct day_list days, const struct format *format, int until,
                    struct announced_round *rounds);
