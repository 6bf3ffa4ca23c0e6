/* Days as people type them. Text is taken as by the parsers of typed.h; a day is a puzzle number.
 */
#pragma once

#include <stdbool.h>

#include "core/text/reading.h"

/*
 * Where to look for a day that is not spelt out in full. A bare weekday is today or the nearest one
 * that way. A date without a year may be up to a month the other way, so that on 25 December
 * `24 Dec` is always yesterday. The caller checks that the day is one it can use.
 */
enum day_leaning {
    DAY_PAST,
    DAY_FUTURE,
};

/*
 * A day, from `yesterday`, `friday`, `last fri`, `26 Jan`, `January 26th, 2027`, `2027-01-26`,
 * `26/1` and the like. Two forms can be ambiguous: `1/2`, and `next friday` early in the week.
 */
struct reading typed_day(const char *text, int today, enum day_leaning leaning);

/*
 * The first of a run of days, from one day or `friday to monday`, `from 24 Dec until 2 Jan`,
 * `24-26 Dec` and the like. Leaning to the future, also from `next week`, `this weekend`, `for 2
 * weeks`, `ten days from monday` and `until friday`. If it is understood, sets `last`, which is
 * never before the first.
 */
struct reading typed_days(const char *text, int today, enum day_leaning leaning, int *last);

/* Whether the text is written as days to come are, even days that the calendar lacks. */
bool typed_days_have_shape(const char *text);
