/* Weeks, which run from Monday to Sunday, and everyone's scores over some of them. */
#pragma once

#include <stdint.h>

#include "core/golf/period.h"
#include "core/golf/timeline.h"

enum {
    WEEK_DAYS = 7
};

int week_monday(int day);
struct period week_of(int day);

/* The calendar quarter of the Sunday that ends the day's week; and all the days of its weeks. */
struct period week_quarter(int day);
struct period week_run(struct period quarter);

struct book_player {
    const char *user;
    const char *name; /* or NULL */
    uint8_t *scores;  /* for each of the book's days; 0 for none */
};

struct scorebook {
    struct period days;
    int today;                   /* it is still open, and later scores wait for their day */
    bool *off;                   /* for each of the days */
    struct book_player *players; /* in order of id */
    size_t player_count;
};

/* NULL for someone who is not in it. The book has everyone of the matches and lineups beside it. */
const struct book_player *scorebook_find(const struct scorebook *book, const char *user);

/* 0 for none. */
int scorebook_score(const struct scorebook *book, const struct book_player *player, int day);

/* The week's days that are not off. Returns how many. */
int scorebook_holes(const struct scorebook *book, int monday, int holes[WEEK_DAYS]);

/* Whether the week's last hole has closed. */
bool scorebook_is_finished(const struct scorebook *book, int monday);
