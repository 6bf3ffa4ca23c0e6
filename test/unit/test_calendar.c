#include "core/base/calendar.h"

#include <string.h>
#include <time.h>

#include "test/unit/golf_support.h"

static void dates_agree_with_the_c_library(void **state)
{
    (void)state;
    for (int day = 0; day < 100 * 366; day++) {
        time_t seconds = utc(day, 0, 0) / INSTANT_SECOND;
        struct tm expected;
        char weekday[16];
        char month[16];
        gmtime_r(&seconds, &expected);
        assert_true(strftime(weekday, sizeof weekday, "%A", &expected) > 0);
        assert_true(strftime(month, sizeof month, "%B", &expected) > 0);
        struct calendar_date date = calendar_date(day);
        assert_int_equal(date.year, expected.tm_year + 1900);
        assert_int_equal(date.day, expected.tm_mday);
        assert_string_equal(calendar_month_name(date.month), month);
        assert_string_equal(calendar_weekday_name(day), weekday);
        assert_int_equal(calendar_is_weekend(day), weekday[0] == 'S');
    }
}

static void christmas_2026_is_puzzle_2015(void **state)
{
    (void)state;
    const int64_t midnight = 1798156800 * INSTANT_SECOND;
    assert_int_equal(calendar_utc_day(midnight - 1), 2014);
    assert_int_equal(calendar_utc_day(midnight), 2015);
}

static void a_date_begins_somewhere_14_hours_before_it_does_in_utc(void **state)
{
    (void)state;
    assert_int_equal(calendar_latest_day(utc(MONDAY, 10, 0) - 1), MONDAY);
    assert_int_equal(calendar_latest_day(utc(MONDAY, 10, 0)), TUESDAY);
}

static void wall_times_order_by_day_and_then_minute(void **state)
{
    (void)state;
    struct wall_time late = {MONDAY, 1439};
    assert_true(wall_time_before(late, (struct wall_time){TUESDAY, 0}));
    assert_true(wall_time_before((struct wall_time){MONDAY, 1438}, late));
    assert_false(wall_time_before((struct wall_time){TUESDAY, 0}, late));
    assert_false(wall_time_before(late, late));
}

static void a_ts_keeps_every_digit(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"1798221600.000100", "1798221600.000100"},
        {"9999999999.999999", "9999999999.999999"},
        {"1798221600.5", "1798221600.500000"},
        {"1798221600", "1798221600.000000"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        int64_t instant = 0;
        assert_true(ts_parse(CASES[i][0], strlen(CASES[i][0]), &instant));
        assert_string_equal(ts_format(instant).text, CASES[i][1]);
    }
}

static void a_malformed_ts_changes_nothing(void **state)
{
    (void)state;
    static const char *const CASES[] = {"",     ".5",    "1.",        "-1.0",
                                        "+1.0", " 1.0",  "1.0 ",      "1e9",
                                        "1,0",  "1.2.3", "1.0000001", "17982216000.000100"};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        int64_t instant = 42;
        assert_false(ts_parse(CASES[i], strlen(CASES[i]), &instant));
        assert_int_equal(instant, 42);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dates_agree_with_the_c_library),
        cmocka_unit_test(christmas_2026_is_puzzle_2015),
        cmocka_unit_test(a_date_begins_somewhere_14_hours_before_it_does_in_utc),
        cmocka_unit_test(wall_times_order_by_day_and_then_minute),
        cmocka_unit_test(a_ts_keeps_every_digit),
        cmocka_unit_test(a_malformed_ts_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
