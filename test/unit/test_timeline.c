#include "core/golf/timeline.h"

#include "core/base/buffer.h"
#include "test/unit/golf_support.h"

/* "1: 0 2 3; 2: 4" is two rounds, with their holes counted in days from Monday. */
static void assert_plan(const struct course *course, const char *expected)
{
    struct buffer plan = {0};
    for (size_t i = 0; i < course->timeline.round_count; i++) {
        const struct round *round = &course->rounds[i];
        buffer_printf(&plan, "%s%d:", i > 0 ? "; " : "", round->number);
        for (int hole = 0; hole < round->hole_count; hole++) {
            buffer_printf(&plan, " %d", round->holes[hole] - MONDAY);
        }
    }
    assert_string_equal(buffer_text(&plan), expected);
    buffer_release(&plan);
}

static void only_played_days_are_holes(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    assert_plan(&course, "");
    course_play(&course, 1 | 1 << 2 | 1 << 3 | 1 << 30);
    assert_plan(&course, "1: 0 2 3; 2: 30");
    assert_null(timeline_round_of(&course.timeline, TUESDAY));
    assert_int_equal(timeline_round_of(&course.timeline, MONDAY + 30)->number, 2);
    assert_int_equal(round_hole_index(&course.rounds[0], WEDNESDAY), 1);
}

static void a_day_added_or_removed_later_moves_the_boundaries(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    course_play(&course, 1 | 1 << 2 | 1 << 3);
    course_set_played(&course, TUESDAY, true);
    course_set_played(&course, TUESDAY, true);
    assert_plan(&course, "1: 0 1 2; 2: 3");
    course_set_played(&course, MONDAY, false);
    course_set_played(&course, SUNDAY, false);
    assert_plan(&course, "1: 1 2 3");
}

static void midnight_closes_a_hole_and_the_last_ends_the_round(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 2);
    course_play(&course, 3);
    const struct timeline *timeline = &course.timeline;
    const struct round *round = &course.rounds[0];
    assert_null(timeline_open_round(timeline, course_moment(&course, utc(MONDAY, 0, 0) - 1)));

    struct moment moment = course_moment(&course, utc(WEDNESDAY, 0, 0) - 1);
    assert_int_equal(timeline_closed_holes(timeline, round, moment), 1);
    assert_false(timeline_is_finished(timeline, round, moment));
    assert_ptr_equal(timeline_open_round(timeline, moment), round);

    moment = course_moment(&course, utc(WEDNESDAY, 0, 0));
    assert_int_equal(timeline_closed_holes(timeline, round, moment), 2);
    assert_true(timeline_is_finished(timeline, round, moment));
    assert_null(timeline_open_round(timeline, moment));
}

static void announcing_drops_the_first_round_and_keeps_the_numbers(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 2);
    course_play(&course, 0x1F);
    timeline_announce(&course.timeline);
    assert_plan(&course, "2: 2 3; 3: 4");
    assert_int_equal(course.timeline.announced_through, TUESDAY);
}

static void weekends_that_are_off_are_never_holes(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    course.formats[0].weekends = false;
    course_play(&course, 0x1F << 4);
    assert_plan(&course, "1: 4 7 8");
}

static void a_change_applies_at_once_until_a_hole_has_closed(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    course_play(&course, 1);
    assert_false(
        timeline_change_waits(&course.timeline, course_moment(&course, utc(MONDAY, 23, 59))));
    course_change(&course, utc(MONDAY, 23, 59), 2, "0");
    course_play(&course, 0xF);
    assert_plan(&course, "1: 0 1; 2: 2 3");
}

static void a_later_change_waits_for_the_next_round(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    course_play(&course, 1);
    const struct timeline *timeline = &course.timeline;
    assert_true(timeline_change_waits(timeline, course_moment(&course, utc(TUESDAY, 0, 0))));
    course_change(&course, utc(TUESDAY, 0, 0), 1, "9");
    course_play(&course, 0x1F);
    assert_plan(&course, "1: 0 1 2; 2: 3; 3: 4");
    assert_int_equal(timeline_time_at(timeline, course_moment(&course, utc(WEDNESDAY, 20, 0))).day,
                     WEDNESDAY);
    assert_int_equal(timeline_time_at(timeline, course_moment(&course, utc(THURSDAY, 20, 0))).day,
                     FRIDAY);
}

static void moving_west_does_not_reopen_a_finished_round(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 1);
    course_play(&course, 1);
    course_change(&course, utc(TUESDAY, 1, 0), 3, "-8");
    struct moment moment = course_moment(&course, utc(TUESDAY, 2, 0));
    assert_int_equal(timeline_time_at(&course.timeline, moment).day, MONDAY);
    assert_true(timeline_is_finished(&course.timeline, &course.rounds[0], moment));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_played_days_are_holes),
        cmocka_unit_test(a_day_added_or_removed_later_moves_the_boundaries),
        cmocka_unit_test(midnight_closes_a_hole_and_the_last_ends_the_round),
        cmocka_unit_test(announcing_drops_the_first_round_and_keeps_the_numbers),
        cmocka_unit_test(weekends_that_are_off_are_never_holes),
        cmocka_unit_test(a_change_applies_at_once_until_a_hole_has_closed),
        cmocka_unit_test(a_later_change_waits_for_the_next_round),
        cmocka_unit_test(moving_west_does_not_reopen_a_finished_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
