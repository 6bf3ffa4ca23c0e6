/* What has been won in a channel. */
#pragma once

#include "core/base/board.h"
#include "core/golf/period.h"

/* One winner of one round. */
struct win {
    int round;
    struct period days;
    int holes;
    int drop;
    int net;
    const char *user;
};

/* In order of round. */
struct wins {
    const struct win *list;
    size_t count;
};

/* A Cup, or a quarter of matches or of teams. */
struct title {
    enum title_kind {
        TITLE_CUP,
        TITLE_MATCHES,
        TITLE_TEAMS,
    } kind;
    struct period days;
    struct board_player *winners; /* a team has a name, and no user */
    size_t winner_count;
};

struct titles {
    const struct title *list;
    size_t count;
};

/* Totals can be compared only between such rounds. */
static inline bool win_is_like(const struct win *win, int holes, int drop)
{
    return win->holes == holes && win->drop == drop;
}

/* How many of the last rounds in `wins` the player won, one after the other. */
int wins_run(struct wins wins, const char *user);
