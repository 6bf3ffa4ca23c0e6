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

struct season {
    int announced_rounds;
    int announced_through; /* the last hole of the last announced round, or -1 */

    /* At least one, oldest first. The first also governs everything before it. */
    const struct format *formats;
    size_t format_count;

    int *days; /* the days after `announced_through` with a submission, ascending */
    size_t day_count;

    struct round *rounds; /* set by season_plan(); room for `day_count` */
    size_t round_count;
};

/* An instant, and how the clock of each of the season's formats shows it. */
struct moment {
    int64_t instant;
    const struct wall_time *local;
};

/* Works out `rounds`. The functions below keep them current. */
void season_plan(struct season *season);

/* Adds a played day, for which `days` and `rounds` need room. False if it was there already. */
bool season_add_day(struct season *season, int day);
void season_remove_day(struct season *season, int day);

/* Freezes the first round, which must be finished, and drops it from the season. */
void season_announce(struct season *season);

/* The format whose clock and weekends the channel follows at that moment. */
const struct format *season_format_at(const struct season *season, struct moment moment);
struct wall_time season_time_at(const struct season *season, struct moment moment);

/* The round in which `day` is a hole, or NULL. */
const struct round *season_round_of(const struct season *season, int day);

/* The round being played: it has begun and its last hole has not closed. NULL if there is none. */
const struct round *season_open_round(const struct season *season, struct moment moment);

int season_closed_holes(const struct season *season, const struct round *round,
                        struct moment moment);
bool season_is_finished(const struct season *season, const struct round *round,
                        struct moment moment);

/* Whether a change of format made now waits for the next round. */
bool season_change_waits(const struct season *season, struct moment now);

/* `first_puzzle` for a format chosen now, in whose time zone the day is `day_there`. */
int season_change_first_puzzle(const struct season *season, struct moment now, int day_there);

bool format_plays_on(const struct format *format, int day);
int round_last_hole(const struct round *round);

/* Counts from 0. -1 if `day` is no hole of the round. */
int round_hole_index(const struct round *round, int day);
