/* What the channel is owed, and when. */
#pragma once

#include <stdbool.h>

#include "core/golf/timeline.h"

enum {
    AGENDA_QUIET_DAYS = 3,    /* mornings of standings after a hole */
    AGENDA_WATCHED_DAYS = 14, /* how long after its last share a channel gets the nightly check */
};

struct agenda {
    const struct timeline *timeline;
    struct moment now;
    int morning;       /* minutes after midnight */
    int standings_day; /* the last day with a standings post */
    int active_day;    /* the last day with a share or an invitation */
};

enum standings_due {
    STANDINGS_NOT_DUE,
    STANDINGS_DUE,
    STANDINGS_DUE_LAST, /* the post that says the round is waiting */
};

/* When a round that has a last day gets its result. */
struct wall_time agenda_result_time(const struct agenda *agenda, const struct round *round);

/* The first morning after a day; and whether it has come, with every result up to that day. */
struct wall_time agenda_morning_after(const struct agenda *agenda, int day);
bool agenda_is_past(const struct agenda *agenda, int day);

/* Whether the timeline's first round is to be announced now. */
bool agenda_result_due(const struct agenda *agenda);

/* About the open round. */
enum standings_due agenda_standings_due(const struct agenda *agenda);

/* When the standings of that day's morning are no longer worth posting. */
struct wall_time agenda_morning_expiry(const struct agenda *agenda, int day);

bool agenda_is_watched(const struct agenda *agenda);

/* Whether a night on which the channel was watched has passed since that of `check_day`. */
bool agenda_check_due(const struct agenda *agenda, int check_day);

/* Before today. A morning that covers the last share may then be still to come. */
bool agenda_only_days_off_since_share(const struct agenda *agenda);

/* The next time at which an answer above can change by itself. False if there is none. */
bool agenda_next_time(const struct agenda *agenda, struct wall_time *next);
