/* Everyone's scores in a channel over a run of days. */
#pragma once

#include "core/base/board.h"
#include "core/golf/period.h"
#include "core/golf/stats.h"

enum {
    SHEET_FIELD_MIN = 3, /* players, before a day's average says anything about its word */
};

struct sheet_line {
    struct board_player player;
    uint8_t *scores;     /* from the sheet's first day on; 0 where they have none */
    const bool *excused; /* as for stats_compute() */
};

struct sheet_day {
    int played;
    int strokes;
    int best;
};

struct score_sheet {
    struct period days;
    struct sheet_line *lines; /* in strcmp() order of `user` */
    size_t line_count;
    struct sheet_day *fields; /* see sheet_add_up() */
};

/* Sets the fields, once the lines are filled in. */
void sheet_add_up(struct score_sheet *sheet, struct arena *arena);

/* `day` is one of the sheet's. */
int sheet_score(const struct score_sheet *sheet, const struct sheet_line *line, int day);
struct sheet_day sheet_field(const struct score_sheet *sheet, int day);

/* Whether `day` had a higher average than `other`. */
bool sheet_is_harder(const struct score_sheet *sheet, int day, int other);

/* NULL for someone with no score in it. */
const struct sheet_line *sheet_find(const struct score_sheet *sheet, const char *user);

/* A line's scores, oldest first, for the caller to free(). Returns how many. */
size_t sheet_list(const struct score_sheet *sheet, const struct sheet_line *line,
                  struct stats_score **scores);

/* Of the sheet's days through `day`. Hard mode is not known. */
struct stats sheet_stats(const struct score_sheet *sheet, const struct sheet_line *line, int day);
