/* A timeline with room for its days, and clocks that are a fixed number of hours from UTC. */
#pragma once

#include "core/golf/timeline.h"
#include "test/unit/support.h"

enum {
    MONDAY = 2011, /* 2026-12-21 */
    TUESDAY,
    WEDNESDAY,
    THURSDAY,
    FRIDAY,
    SATURDAY,
    SUNDAY,
    COURSE_DAYS_MAX = 64,
    COURSE_FORMATS_MAX = 128,
    EIGHT_O_CLOCK = 8 * 60,
};

/* It points into itself, so it must not be copied. A zone is its hours ahead of UTC, as "-8". */
struct course {
    struct timeline timeline;
    struct format formats[COURSE_FORMATS_MAX];
    struct wall_time local[COURSE_FORMATS_MAX];
    int days[COURSE_DAYS_MAX];
    int days_off[COURSE_DAYS_MAX];
    int round_ends[COURSE_DAYS_MAX];
    struct round rounds[COURSE_DAYS_MAX];
};

/* Nothing played yet, on UTC, with weekends. */
void course_start(struct course *course, int holes);

void course_set_played(struct course *course, int day, bool played);

/* Bit 0 of `days` is MONDAY. */
void course_play(struct course *course, uint64_t days);

/* These add a format chosen at `instant`, as the settings command would. */
void course_add_format(struct course *course, int64_t instant, struct format format);
void course_change(struct course *course, int64_t instant, int holes, const char *timezone);

/* Valid until the next call. */
struct moment course_moment(struct course *course, int64_t instant);

int64_t utc(int day, int hour, int minute);
struct wall_time wall_time_in(const char *timezone, int64_t instant);
