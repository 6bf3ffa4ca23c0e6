#include "core/golf/agenda.h"

#include "test/unit/golf_support.h"

static struct agenda agenda_at(struct course *course, int64_t instant)
{
    return (struct agenda){&course->timeline, course_moment(course, instant), EIGHT_O_CLOCK,
                           .standings_day = -1, .active_day = MONDAY};
}

static enum standings_due standings_at(struct course *course, int day, int hour, int minute)
{
    struct agenda agenda = agenda_at(course, utc(day, hour, minute));
    return agenda_standings_due(&agenda);
}

static bool result_at(struct course *course, int day, int hour, int minute)
{
    struct agenda agenda = agenda_at(course, utc(day, hour, minute));
    return agenda_result_due(&agenda);
}

static void standings_come_on_three_mornings_after_a_hole(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    course_play(&course, 1);
    assert_int_equal(standings_at(&course, MONDAY, 8, 0), STANDINGS_NOT_DUE);
    assert_int_equal(standings_at(&course, TUESDAY, 7, 59), STANDINGS_NOT_DUE);
    assert_int_equal(standings_at(&course, TUESDAY, 8, 0), STANDINGS_DUE);
    assert_int_equal(standings_at(&course, WEDNESDAY, 23, 59), STANDINGS_DUE);
    assert_int_equal(standings_at(&course, THURSDAY, 8, 0), STANDINGS_DUE_LAST);
    assert_int_equal(standings_at(&course, FRIDAY, 8, 0), STANDINGS_NOT_DUE);
    course_set_played(&course, THURSDAY, true);
    assert_int_equal(standings_at(&course, THURSDAY, 8, 0), STANDINGS_DUE);
}

static void a_day_has_one_standings_post(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    course_play(&course, 1);
    struct agenda agenda = agenda_at(&course, utc(TUESDAY, 9, 0));
    agenda.standings_day = TUESDAY;
    assert_int_equal(agenda_standings_due(&agenda), STANDINGS_NOT_DUE);
}

static void the_result_replaces_the_standings_and_stays_due(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    assert_false(result_at(&course, THURSDAY, 8, 0));
    course_play(&course, 7);
    assert_false(result_at(&course, WEDNESDAY, 8, 0));
    assert_false(result_at(&course, THURSDAY, 7, 59));
    assert_true(result_at(&course, THURSDAY, 8, 0));
    assert_int_equal(standings_at(&course, THURSDAY, 8, 0), STANDINGS_NOT_DUE);
    assert_true(result_at(&course, MONDAY + 400, 3, 0));
}

static void without_weekends_fridays_post_comes_on_monday(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 2);
    course.formats[0].weekends = false;
    course_set_played(&course, FRIDAY, true);
    assert_int_equal(standings_at(&course, SATURDAY, 8, 0), STANDINGS_NOT_DUE);
    assert_int_equal(standings_at(&course, MONDAY + 7, 8, 0), STANDINGS_DUE);
    assert_int_equal(standings_at(&course, WEDNESDAY + 7, 8, 0), STANDINGS_DUE_LAST);
    course_set_played(&course, THURSDAY, true);
    assert_false(result_at(&course, SUNDAY, 8, 0));
    assert_true(result_at(&course, MONDAY + 7, 8, 0));
}

static void assert_next(struct course *course, int64_t instant, int day, int minute)
{
    struct agenda agenda = agenda_at(course, instant);
    struct wall_time next;
    assert_true(agenda_next_time(&agenda, &next));
    assert_int_equal(next.day, day);
    assert_int_equal(next.minute, minute);
}

static void a_channel_is_due_at_midnight_and_morning_until_it_goes_idle(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    assert_next(&course, utc(MONDAY, 1, 0), TUESDAY, 0);
    course_play(&course, 1);
    assert_next(&course, utc(TUESDAY, 0, 0), TUESDAY, EIGHT_O_CLOCK);
    assert_next(&course, utc(TUESDAY, 8, 0), WEDNESDAY, 0);
    struct agenda idle = agenda_at(&course, utc(MONDAY + AGENDA_WATCHED_DAYS + 1, 0, 0));
    assert_false(agenda_next_time(&idle, &(struct wall_time){0}));
}

static void a_check_is_due_if_a_watched_night_has_passed(void **state)
{
    (void)state;
    struct course course;
    course_start(&course, 3);
    struct agenda agenda = agenda_at(&course, utc(TUESDAY, 0, 0));
    assert_true(agenda_check_due(&agenda, MONDAY));
    assert_false(agenda_check_due(&agenda, TUESDAY));
    agenda = agenda_at(&course, utc(MONDAY + 400, 0, 0));
    assert_true(agenda_check_due(&agenda, MONDAY + AGENDA_WATCHED_DAYS - 1));
    assert_false(agenda_check_due(&agenda, MONDAY + AGENDA_WATCHED_DAYS));
}

static void a_morning_expires_at_midnight_or_an_hour_later(void **state)
{
    (void)state;
    static const int CASES[][2] = {{0, 0}, {EIGHT_O_CLOCK, 0}, {23 * 60, 0}, {23 * 60 + 58, 58}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        struct wall_time expiry =
            agenda_morning_expiry(&(struct agenda){.morning = CASES[i][0]}, MONDAY);
        assert_int_equal(expiry.day, TUESDAY);
        assert_int_equal(expiry.minute, CASES[i][1]);
    }
}

/* G10 to G12 as they read, for the morning of day `i`: result, standings, waiting or nothing. */
static char naive_post(uint64_t played, int i, int holes)
{
    int closed = 0;
    int last = -1;
    for (int day = 0; day < i; day++) {
        if ((played >> day & 1) != 0) {
            closed++;
            last = day;
        }
    }
    if (closed % holes == 0) {
        return closed > 0 && last == i - 1 ? 'r' : '-';
    }
    if (i - last > 3) {
        return '-';
    }
    return i - last == 3 && (played >> i & 1) == 0 ? 'w' : 's';
}

static void random_timelines_get_the_posts_of_the_naive_model(void **state)
{
    (void)state;
    static const char POSTS[] = {
        [STANDINGS_NOT_DUE] = '-', [STANDINGS_DUE] = 's', [STANDINGS_DUE_LAST] = 'w'};
    for (uint64_t run = 0; run < 500; run++) {
        uint64_t seed = run;
        uint64_t played = 0;
        int holes = 1 + seeded_below(&seed, ROUND_HOLES_MAX);
        int one_in = 1 + seeded_below(&seed, 5);
        struct course course;
        course_start(&course, holes);
        for (int i = 0; i < COURSE_DAYS_MAX; i++) {
            if (seeded_below(&seed, one_in) == 0) {
                played |= UINT64_C(1) << i;
                course_set_played(&course, MONDAY + i, true);
            }
            bool result = result_at(&course, MONDAY + i, 8, 0);
            if (result) {
                timeline_announce(&course.timeline);
            }
            char post = POSTS[standings_at(&course, MONDAY + i, 8, 0)];
            assert_true(!result || post == '-');
            assert_int_equal(result ? 'r' : post, naive_post(played, i, holes));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standings_come_on_three_mornings_after_a_hole),
        cmocka_unit_test(a_day_has_one_standings_post),
        cmocka_unit_test(the_result_replaces_the_standings_and_stays_due),
        cmocka_unit_test(without_weekends_fridays_post_comes_on_monday),
        cmocka_unit_test(a_channel_is_due_at_midnight_and_morning_until_it_goes_idle),
        cmocka_unit_test(a_check_is_due_if_a_watched_night_has_passed),
        cmocka_unit_test(a_morning_expires_at_midnight_or_an_hour_later),
        cmocka_unit_test(random_timelines_get_the_posts_of_the_naive_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
