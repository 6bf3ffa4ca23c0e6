/* Who plays whom in a week. The same facts always give the same draw. */
#pragma once

#include "core/golf/handicap.h"
#include "core/weekly/match.h"

enum {
    DRAW_SCORES_MIN = 3, /* it takes so many, in so many days before the week, to be drawn */
    DRAW_DAYS_BEFORE = 14,
    DRAW_WEEKS_REMEMBERED = 52,
};

struct entrant {
    const char *user;
    struct handicap handicap;
    int away; /* as in struct match */
};

struct draw_facts {
    int monday;
    int holes[WEEK_DAYS];
    int hole_count;
    const struct entrant *entrants; /* in order of id */
    size_t entrant_count;
    struct matches earlier;
};

/*
 * No two matches could swap opponents to put off a rematch, and a steady field plays a round robin.
 * An odd number's bye goes to whoever has gone longest without one. Empty if no match can be made.
 */
struct matches draw_make(struct arena *arena, const struct draw_facts *facts);
