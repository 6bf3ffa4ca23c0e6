/*
 * A channel's game since its last announced result. Rounds are never edited: they are worked out
 * afresh from the days that were played and the dated choices, so arrival order cannot matter.
 */
#pragma once

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/calendar.h"

enum {
    ROUND_HOLES_MAX = 18,
    ROUND_DROP_MAX = 6,
    ROUND_UNENDING = INT_MAX, /* the last day of a round that waits for more holes */
};

enum ties {
    TIES_SHARE,
    TIES_COUNTBACK,
};

/* How cards are ranked. */
struct scoring {
    int drop;
    enum ties ties;
};

/* The settings that shape a round, and so stay fixed once one of its holes has closed. */
struct format {
    int64_t since;    /* when it was chosen; for a deferred one, when `first_puzzle` begins */
    int first_puzzle; /* it governs rounds that open on this day or later */
    const char *timezone;
    int holes;
    bool weekends;
    bool weekly; /* a round ends with its week, and `holes` is 7 */
    struct scoring scoring;
};

struct round {
    int number;
    const struct format *format;
    int holes[ROUND_HOLES_MAX]; /* the days played so far, which may include today and tomorrow */
    int hole_count;
    int last_day; /* it takes no later hole, and is over when this day is */
    int length;   /* its holes, if every day that is left to it is played */
};

/* Ascending. */
struct day_list {
    int *days;
    size_t count;
};

struct timeline {
    int announced_rounds;
    int announced_through; /* the last day of the last announced round, or -1 */

    /* At least one, oldest first. The first also governs everything before it. */
    const struct format *formats;
    size_t format_count;

    int *days; /* the days after `announced_through` with a submission, ascending */
    size_t day_count;

    /* What organisers have ruled about the days after `announced_through`. */
    struct day_list days_off;
    struct day_list round_ends; /* no round goes on past one of these */

    struct round *rounds; /* set by timeline_plan(); room for `day_count` */
    size_t round_count;
};

/* An instant, and how the clock of each of the timeline's formats shows it. */
struct moment {
    int64_t instant;
    const struct wall_time *local;
};

/* Works out `rounds`. Call it again after a change to the days, the rulings or the formats. */
void timeline_plan(struct timeline *timeline);

/* Freezes the first round, which must be finished, and drops it from the timeline. */
void timeline_announce(struct timeline *timeline);

/* The format whose clock and weekends the channel follows at that moment. */
const struct format *timeline_format_at(const struct timeline *timeline, struct moment moment);
struct wall_time timeline_time_at(const struct timeline *timeline, struct moment moment);

/* The round in which `day` is a hole, or NULL. */
const struct round *timeline_round_of(const struct timeline *timeline, int day);

/* The round being played: it has begun and its last day has not closed. NULL if there is none. */
const struct round *timeline_open_round(const struct timeline *timeline, struct moment moment);

int timeline_closed_holes(const struct timeline *timeline, const struct round *round,
                          struct moment moment);
bool timeline_is_finished(const struct timeline *timeline, const struct round *round,
                          struct moment moment);

/* Whether a change of format made now waits for the next round. */
bool timeline_change_waits(const struct timeline *timeline, struct moment now);

/* `first_puzzle` for a format chosen now, in whose time zone the day is `day_there`. */
int timeline_change_first_puzzle(const struct timeline *timeline, struct moment now, int day_there);

/* The newest format but those that version 0.2.0 deferred to a midnight which is still to come. */
const struct format *timeline_format_undeferred(const struct timeline *timeline, struct moment now);

/* Whether a share of `day` sent at that moment is too late for a card. */
bool timeline_day_is_past(const struct timeline *timeline, int day, struct moment moment);

/* The last day that `end-round` gives the open round now. */
int timeline_ending_day(const struct timeline *timeline, const struct round *open,
                        struct moment now);

/* A skipped day, or a weekend that is off in the round that it is in or would open. */
bool timeline_is_day_off(const struct timeline *timeline, int day);

/* Whether `day` can be a hole of a round in that format. */
bool timeline_plays_on(const struct timeline *timeline, const struct format *format, int day);

bool format_plays_on(const struct format *format, int day);
int round_last_hole(const struct round *round);

/* Counts from 0. -1 if `day` is no hole of the round. */
int round_hole_index(const struct round *round, int day);

bool day_list_has(struct day_list list, int day);

/* Puts the days from `first` to `last` in, which needs room, or takes them out. */
void day_list_set(struct day_list *list, int first, int last, bool in);
