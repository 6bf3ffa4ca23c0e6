/* How many cells of each kind a row or a column has. Zero it, then count. */
#pragma once

#include "core/import/cell.h"

struct census {
    size_t filled;
    size_t text;    /* with letters, and none of the kinds below */
    size_t numbers; /* of any size */
    size_t scores;  /* of Wordle, or as likely of another game: 0, -1, +2, 1:39 */
    size_t times;
    size_t low; /* 0 and below */
    size_t ones;
    size_t high; /* 5 to 7 */
    size_t with_sign;
    size_t dates;
    size_t timed_dates;
    size_t yearless;
    size_t puzzles; /* whole numbers of up to four digits */
    size_t likely_puzzles;
    size_t ids; /* long numbers that are no dates, such as a phone's */
    size_t shares;
    size_t games;
    size_t flags;
};

/* Returns the cell that it counted. */
struct cell census_count(struct census *census, const char *text);

/* Whether `count` cells are some, and at least half of those that are filled. */
static inline bool census_mostly(const struct census *census, size_t count)
{
    return count > 0 && 2 * count >= census->filled;
}
