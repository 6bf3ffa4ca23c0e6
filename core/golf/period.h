/* Stretches of the calendar. Days are puzzle numbers, so none begins before 0. */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

#include "core/golf/leaders.h"

enum {
    PERIOD_UNENDING = INT_MAX
};

struct period {
    int first;
    int last;
};

struct periods {
    const struct period *list;
    size_t count;
};

/* The first period that has any of these days, or NULL. */
const struct period *periods_find(struct periods periods, const int *days, size_t day_count);
bool periods_have(struct periods periods, int day);

/* The month, quarter or year that `day` is in, for 1, 3 or 12 `months`. */
struct period period_of_months(int day, int months);

/*
 * Reads `last week`, `last month`, `last year`, `january`, `jan 2026` or `2026`, from the words of
 * a phrase. A month without a year is the latest that has begun. Whether the text is understood
 * does not depend on `today`, and the period may lie ahead.
 */
bool period_read(const char *typed, int today, enum leaders_period *unit, struct period *period);

struct period_name {
    char text[48];
};

/* By the months that it touches: "March 2026", "April–June 2026", or "2026" for all twelve. */
struct period_name period_name(struct period period);
