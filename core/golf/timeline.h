/*
 * A channel's game since its last announced result. Rounds are never edited: they are worked out
 * afresh from the days that were played and the dated settings, so arrival order cannot matter
 * (G5, G6, G8, G16, G17).
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/calendar.h"

enum {
    ROUND_HOLES_MAX = 18
};

/* The settings that shape a round, and so stay fixed once one of its holes has closed. */
struct format {
    int64_t since;    /* when it was chosen */
    int first_puzzle; /* it governs rounds that open on this day or later */
    const char *timezone;
    int holes;
    bool weekends;
};

struct round {
    int number;
    const struct format *format;
    int holes[ROUND_HOLES_MAX]; /* the days played so far, which may include today and tomorrow */
    int hole_count;
};

struct timeline {
    int announced_rounds;
    int announced_through; /* the last hole of the last announced round, or -1 */

    /* At least one, oldest first. The first also governs everything before it. */
    const struct format *formats;
    size_t format_count;

    int *days; /* the days after `announced_through` with a submission, ascending */
    size_t day_count;

    struct round *rounds; /* set by timeline_plan(); room for `day_count` */
    size_t round_count;
};

/* An instant, and how the clock of each of the timeline's formats shows it. */
struct moment {
    int64_t instant;
    const struct wall_time *local;
};

/* Works out `rounds`. The functions below keep them current. */
void timeline_plan(struct timeline *timeline);

/* Adds a played day, for which `days` and `rounds` need room. False if it was there already. */
bool timeline_add_day(struct timeline *timeline, int day);
void timeline_remove_day(struct timeline *timeline, int day);

/* Freezes the first round, which must be finished, and drops it from the timeline. */
void timeline_announce(struct timeline *timeline);

/* The format whose clock and weekends the channel follows at that moment. */
const struct format *timeline_format_at(const struct timeline *timeline, struct moment moment);
struct wall_time timeline_time_at(const struct timeline *timeline, struct moment moment);

/* The round in which `day` is a hole, or NULL. */
const struct round *timeline_round_of(const struct timeline *timeline, int day);

/* The round being played: it has begun and its last hole has not closed. NULL if there is none. */
const struct round *timeline_open_round(const struct timeline *timeline, struct moment moment);

int timeline_closed_holes(const struct timeline *timeline, const struct round *round,
                          struct moment moment);
bool timeline_is_finished(const struct timeline *timeline, const struct round *round,
                          struct moment moment);

/* Whether a change of format made now waits for the next round. */
bool timeline_change_waits(const struct timeline *timeline, struct moment now);

/* `first_puzzle` for a format chosen now, in whose time zone the day is `day_there`. */
int timeline_change_first_puzzle(const struct timeline *timeline, struct moment now, int day_there);

bool format_plays_on(const struct format *format, int day);
int round_last_hole(const struct round *round);

/* Counts from 0. -1 if `day` is no hole of the round. */
int round_hole_index(const struct round *round, int day);
