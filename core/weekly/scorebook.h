/* Weeks, which run from Monday to Sunday, and everyone's scores over some of them. */
#pragma once

#include "core/golf/score_sheet.h"
#include "core/golf/timeline.h"

enum {
    WEEK_DAYS = 7
};

int week_monday(int day);
struct period week_of(int day);

/* The calendar quarter of the Sunday that ends the day's week; and all the days of its weeks. */
struct period week_quarter(int day);
struct period week_run(struct period quarter);

struct scorebook {
    struct score_sheet sheet; /* with a line for everyone in its weeks' matches and lineups */
    int today;                /* it is still open, and later scores wait for their day */
    bool *off;                /* for each of the sheet's days */
};

/* 0 for none. */
int scorebook_score(const struct scorebook *book, const struct sheet_line *player, int day);

/* The week's days that are not off. Returns how many. */
int scorebook_holes(const struct scorebook *book, int monday, int holes[WEEK_DAYS]);

/* Whether the week's last hole has closed. */
bool scorebook_is_finished(const struct scorebook *book, int monday);
