/* A channel's leaderboard over a stretch of the calendar. Days are puzzle numbers. */
#pragma once

#include <stddef.h>

#include "core/text/reading.h"

/* The week (from Monday), month or year that today is in, or all time. */
enum leaders_period {
    LEADERS_WEEK,
    LEADERS_MONTH,
    LEADERS_YEAR,
    LEADERS_ALL,
};

struct leader {
    /* The caller fills these in, from the period's days. */
    size_t player; /* its own reference, such as a row number; orders those who tie */
    int games;
    int strokes;
    int rounds_won;

    /* leaders_rank() fills these in. */
    int average_hundredths;
    int rank; /* from 1, ties shared (1, 1, 3); 0 with too few games */
};

/* "week", "month", "year" or "all". */
const char *leaders_period_name(enum leaders_period period);

/* An enum leaders_period, from `week`, `this month`, `all time` and the like. */
struct reading leaders_period_read(const char *typed);

/* Never before puzzle 0. */
int leaders_first_day(enum leaders_period period, int today);

/*
 * The games it takes to be ranked: half of the period's days so far, rounded down, at least 1 and
 * at most 3 for a week, 10 for a month and 30 beyond. Days before `first_played`, the channel's
 * earliest score, are not counted, so a new channel has leaders too.
 */
int leaders_minimum_games(enum leaders_period period, int today, int first_played);

/*
 * Sorts by most rounds won, then lowest average. Averages that read the same, in hundredths, tie.
 * Returns how many are ranked; those with too few games follow them, in the same order.
 */
size_t leaders_rank(struct leader *leaders, size_t count, int minimum_games);
