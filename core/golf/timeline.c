#include "core/golf/timeline.h"

#include <string.h>

bool format_plays_on(const struct format *format, int day)
{
    return format->weekends || !calendar_is_weekend(day);
}

int round_last_hole(const struct round *round)
{
    return round->holes[round->hole_count - 1];
}

int round_hole_index(const struct round *round, int day)
{
    for (int i = 0; i < round->hole_count; i++) {
        if (round->holes[i] == day) {
            return i;
        }
    }
    return -1;
}

static const struct format *format_opening_on(const struct timeline *timeline, int day)
{
    size_t i = timeline->format_count - 1;
    while (i > 0 && timeline->formats[i].first_puzzle > day) {
        i--;
    }
    return &timeline->formats[i];
}

void timeline_plan(struct timeline *timeline)
{
    struct round *open = NULL;
    timeline->round_count = 0;
    for (size_t i = 0; i < timeline->day_count; i++) {
        int day = timeline->days[i];
        const struct format *format =
            open != NULL ? open->format : format_opening_on(timeline, day);
        if (!format_plays_on(format, day)) {
            continue;
        }
        if (open == NULL) {
            open = &timeline->rounds[timeline->round_count++];
            *open = (struct round){
                .number = timeline->announced_rounds + (int)timeline->round_count,
                .format = format,
            };
        }
        open->holes[open->hole_count++] = day;
        if (open->hole_count == format->holes) {
            open = NULL;
        }
    }
}

static size_t count_days_before(const struct timeline *timeline, int day)
{
    size_t count = 0;
    while (count < timeline->day_count && timeline->days[count] < day) {
        count++;
    }
    return count;
}

bool timeline_add_day(struct timeline *timeline, int day)
{
    size_t at = count_days_before(timeline, day);
    if (at < timeline->day_count && timeline->days[at] == day) {
        return false;
    }
    memmove(&timeline->days[at + 1], &timeline->days[at], (timeline->day_count - at) * sizeof(int));
    timeline->days[at] = day;
    timeline->day_count++;
    timeline_plan(timeline);
    return true;
}

static void drop_days(struct timeline *timeline, size_t from, size_t to)
{
    memmove(&timeline->days[from], &timeline->days[to], (timeline->day_count - to) * sizeof(int));
    timeline->day_count -= to - from;
    timeline_plan(timeline);
}

void timeline_remove_day(struct timeline *timeline, int day)
{
    drop_days(timeline, count_days_before(timeline, day), count_days_before(timeline, day + 1));
}

void timeline_announce(struct timeline *timeline)
{
    timeline->announced_rounds++;
    timeline->announced_through = round_last_hole(&timeline->rounds[0]);
    drop_days(timeline, 0, count_days_before(timeline, timeline->announced_through + 1));
}

static struct wall_time time_by(const struct timeline *timeline, const struct format *format,
                                struct moment moment)
{
    return moment.local[format - timeline->formats];
}

/* A round keeps its own clock, so a later change of time zone cannot open a hole again. */
int timeline_closed_holes(const struct timeline *timeline, const struct round *round,
                          struct moment moment)
{
    /* Zones can be 25 hours apart: the round before may still be on its last hole. */
    if (round != timeline->rounds &&
        round_last_hole(round - 1) >= time_by(timeline, round[-1].format, moment).day) {
        return 0;
    }
    int today = time_by(timeline, round->format, moment).day;
    int closed = 0;
    while (closed < round->hole_count && round->holes[closed] < today) {
        closed++;
    }
    return closed;
}

bool timeline_is_finished(const struct timeline *timeline, const struct round *round,
                          struct moment moment)
{
    return timeline_closed_holes(timeline, round, moment) == round->format->holes;
}

const struct round *timeline_open_round(const struct timeline *timeline, struct moment moment)
{
    for (size_t i = 0; i < timeline->round_count; i++) {
        const struct round *round = &timeline->rounds[i];
        if (!timeline_is_finished(timeline, round, moment)) {
            return round->holes[0] <= time_by(timeline, round->format, moment).day ? round : NULL;
        }
    }
    return NULL;
}

const struct format *timeline_format_at(const struct timeline *timeline, struct moment moment)
{
    const struct round *open = timeline_open_round(timeline, moment);
    for (size_t i = timeline->format_count - 1; i > 0; i--) {
        const struct format *format = &timeline->formats[i];
        bool waiting = open != NULL && open->holes[0] < format->first_puzzle;
        if (format->since <= moment.instant && !waiting) {
            return format;
        }
    }
    return &timeline->formats[0];
}

struct wall_time timeline_time_at(const struct timeline *timeline, struct moment moment)
{
    return time_by(timeline, timeline_format_at(timeline, moment), moment);
}

const struct round *timeline_round_of(const struct timeline *timeline, int day)
{
    for (size_t i = 0; i < timeline->round_count; i++) {
        if (round_hole_index(&timeline->rounds[i], day) >= 0) {
            return &timeline->rounds[i];
        }
    }
    return NULL;
}

bool timeline_change_waits(const struct timeline *timeline, struct moment now)
{
    const struct round *open = timeline_open_round(timeline, now);
    return open != NULL && timeline_closed_holes(timeline, open, now) > 0;
}

int timeline_change_first_puzzle(const struct timeline *timeline, struct moment now, int day_there)
{
    int today = timeline_time_at(timeline, now).day;
    int first = day_there < today ? day_there : today;
    int settled_through = timeline->announced_through;
    for (size_t i = 0; i < timeline->round_count; i++) {
        int closed = timeline_closed_holes(timeline, &timeline->rounds[i], now);
        if (closed > 0) {
            settled_through = timeline->rounds[i].holes[closed - 1];
        }
    }
    return first > settled_through ? first : settled_through + 1;
}
