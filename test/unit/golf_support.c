#include "test/unit/golf_support.h"

static const int64_t PUZZLE_ZERO = 1624060800 * INSTANT_SECOND;

void course_start(struct course *course, int holes)
{
    *course = (struct course){
        .timeline = {.announced_through = -1,
                     .formats = course->formats,
                     .format_count = 1,
                     .days = course->days,
                     .rounds = course->rounds},
        .formats = {{.timezone = "UTC", .holes = holes, .weekends = true}},
    };
}

void course_play(struct course *course, uint64_t days)
{
    for (int i = 0; i < COURSE_DAYS_MAX; i++) {
        if ((days >> i & 1) != 0) {
            timeline_add_day(&course->timeline, MONDAY + i);
        }
    }
}

static struct wall_time wall_time_of(int64_t instant, int hours_ahead)
{
    int minutes = (int)((instant - PUZZLE_ZERO) / INSTANT_MINUTE) + 60 * hours_ahead;
    return (struct wall_time){minutes / (24 * 60), minutes % (24 * 60)};
}

void course_change(struct course *course, int64_t instant, int holes, int hours_ahead)
{
    struct timeline *timeline = &course->timeline;
    int first_puzzle = timeline_change_first_puzzle(timeline, course_moment(course, instant),
                                                    wall_time_of(instant, hours_ahead).day);
    course->hours_ahead[timeline->format_count] = hours_ahead;
    course->formats[timeline->format_count++] =
        (struct format){instant, first_puzzle, "Another/Zone", holes, .weekends = true};
    timeline_plan(timeline);
}

struct moment course_moment(struct course *course, int64_t instant)
{
    for (size_t i = 0; i < course->timeline.format_count; i++) {
        course->local[i] = wall_time_of(instant, course->hours_ahead[i]);
    }
    return (struct moment){instant, course->local};
}

int64_t utc(int day, int hour, int minute)
{
    return PUZZLE_ZERO + day * INSTANT_DAY + hour * INSTANT_HOUR + minute * INSTANT_MINUTE;
}
