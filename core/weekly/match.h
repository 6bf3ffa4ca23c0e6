/* One player against another for a week, and the table that a quarter's matches make. */
#pragma once

#include "core/base/memory.h"
#include "core/weekly/scorebook.h"

/* All that is fixed by the draw. The rest follows from the scores. */
struct match {
    int monday;
    const char *players[2]; /* the second is NULL for a bye */
    int strokes[2];         /* received: one on each hole from the first */
    int away[2];            /* a bit for each day declared away before the draw, Monday's lowest */
};

struct matches {
    const struct match *list; /* oldest first */
    size_t count;
};

enum {
    MATCH_HALVED = -1,
    MATCH_OPEN = -2,
};

struct match_hole {
    int day;
    int scores[2]; /* before strokes; 0 for none */
    int winner;    /* 0 or 1, or one of the above */
};

struct match_card {
    const struct sheet_line *players[2];
    struct match_hole holes[WEEK_DAYS]; /* a bye has none */
    int hole_count;
    int won[2];
    int to_play;
};

struct match_card match_play(const struct scorebook *book, const struct match *match);

struct matches matches_of_week(struct matches matches, int monday);

/* The player's among a week's, or NULL. Sets `side` to their index in it. */
const struct match *matches_find(struct matches week, const char *user, int *side);

struct match_line {
    const struct sheet_line *player;
    int weeks;
    int won;
    int lost;
    int points;
    int holes_up; /* holes won less holes lost */
    int rank;     /* from 1; ties share one */
};

struct match_table {
    struct match_line *lines; /* best first */
    size_t count;
};

/* Of the weeks that are finished. */
struct match_table match_table(struct arena *arena, const struct scorebook *book,
                               struct matches matches);

/* How many lines share the top; 0 if no match was won, as when nobody played. */
size_t match_table_champions(struct match_table table);
