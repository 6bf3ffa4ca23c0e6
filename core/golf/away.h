/* A player's days away, and the rounds that they excuse. */
#pragma once

#include "core/golf/timeline.h"

enum {
    AWAY_DAYS_MAX = 60,
    AWAY_NOT_BACK = INT_MAX,
};

/* One `away`. It is never rewritten, since `back` must not reach a round that could have begun. */
struct leave {
    int first_day;
    int last_day;
    int seen;      /* the latest puzzle that the player could share when they asked */
    int back_day;  /* the first day that `back` took away, or AWAY_NOT_BACK */
    int back_seen; /* `seen` at that time, or AWAY_NOT_BACK */
};

/* The latest puzzle that can be shared now. */
int away_seen(const struct timeline *timeline, struct moment now, bool early);

/* These take one player's leaves. The first is for reminders and streaks. */
bool away_on(const struct leave *leaves, size_t count, int day);

/*
 * Whether the Cup leaves out a round with these holes, of which there is at least one, if the
 * player sits it out. No `away` or `back` changes the answer once away_seen() has reached the
 * first.
 */
bool away_excuses(const struct leave *leaves, size_t count, const int *holes, size_t hole_count);

/* Whether `back` would cut it short today. */
bool away_lies_ahead(const struct leave *leave, int today);
