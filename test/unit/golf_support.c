#include "test/unit/golf_support.h"

#include <stdlib.h>

static const int64_t PUZZLE_ZERO = 1624060800 * INSTANT_SECOND;

void course_start(struct course *course, int holes)
{
    *course = (struct course){
        .timeline = {.announced_through = -1,
                     .formats = course->formats,
                     .format_count = 1,
                     .days = course->days,
                     .days_off.days = course->days_off,
                     .round_ends.days = course->round_ends,
                     .rounds = course->rounds},
        .formats = {{.timezone = "0", .holes = holes, .weekends = true}},
    };
}

void course_set_played(struct course *course, int day, bool played)
{
    struct day_list days = {course->days, course->timeline.day_count};
    day_list_set(&days, day, day, played);
    course->timeline.day_count = days.count;
    timeline_plan(&course->timeline);
}

void course_play(struct course *course, uint64_t days)
{
    for (int i = 0; i < COURSE_DAYS_MAX; i++) {
        if ((days >> i & 1) != 0) {
            course_set_played(course, MONDAY + i, true);
        }
    }
}

void course_add_format(struct course *course, int64_t instant, struct format format)
{
    struct timeline *timeline = &course->timeline;
    format.since = instant;
    format.first_puzzle = timeline_change_first_puzzle(timeline, course_moment(course, instant),
                                                       wall_time_in(format.timezone, instant).day);
    course->formats[timeline->format_count++] = format;
    timeline_plan(timeline);
}

void course_change(struct course *course, int64_t instant, int holes, const char *timezone)
{
    course_add_format(course, instant,
                      (struct format){.timezone = timezone, .holes = holes, .weekends = true});
}

struct moment course_moment(struct course *course, int64_t instant)
{
    for (size_t i = 0; i < course->timeline.format_count; i++) {
        course->local[i] = wall_time_in(course->formats[i].timezone, instant);
    }
    return (struct moment){instant, course->local};
}

int64_t utc(int day, int hour, int minute)
{
    return PUZZLE_ZERO + day * INSTANT_DAY + hour * INSTANT_HOUR + minute * INSTANT_MINUTE;
}

struct wall_time wall_time_in(const char *timezone, int64_t instant)
{
    int hours_ahead = (int)strtol(timezone, NULL, 10);
    int minutes = (int)((instant - PUZZLE_ZERO) / INSTANT_MINUTE) + 60 * hours_ahead;
    return (struct wall_time){minutes / (24 * 60), minutes % (24 * 60)};
}
