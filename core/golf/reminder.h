/* When a reminder goes off, and what it can promise. Days here are on the player's own clock. */
#pragma once

#include "core/base/calendar.h"

struct reminder_day {
    int day;
    int64_t rings_at; /* when the clock shows reminder_minute() */
    int64_t ends_at;
};

/* The minute at which to go off: one just before midnight is brought forward, to meet a tick. */
int reminder_minute(int chosen);

/* From then on the day's reminder is stale, and is not sent. */
int64_t reminder_expiry(struct reminder_day today);

/* `last_day` is the day on which it last went off. */
bool reminder_is_due(struct reminder_day today, int64_t set_at, int last_day, int64_t now);
