#include <string.h>

#include "core/base/calendar.h"
#include "core/text/typed_day.h"
#include "server/game/wording/misreading.h"
#include "test/unit/support.h"

enum {
    TODAY = 2015 /* Friday 25 December 2026 */
};

static void days_lean_as_asked(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int past;
        int future;
    } CASES[] = {
        {"yesterday", -1, -1},     {"*Today*", 0, 0},
        {"tomorrow", 1, 1},        {"friday", 0, 0},
        {"on Mon", -4, 3},         {"thurs", -1, 6},
        {"last friday", -7, -7},   {"next monday", 3, 3},
        {"24 Dec", -1, -1},        {"dec 26", 1, 1},
        {"26 Jan", -333, 32},      {"the 26th of January", -333, 32},
        {"Jan 26, 2027", 32, 32},  {"26-Jan-2027", 32, 32},
        {"2027-01-26", 32, 32},    {"2027/1/2", 8, 8},
        {"26/1", -333, 32},        {"1/26/27", 32, 32},
        {"26.1.2027.", 32, 32},    {"1/1", 7, 7},
        {"Sat 26 Dec", 1, 1},      {"28th", -27, 3},
        {"29 feb 2028", 431, 431},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        struct reading past = typed_day(CASES[i].text, TODAY, DAY_PAST);
        struct reading future = typed_day(CASES[i].text, TODAY, DAY_FUTURE);
        if (past.value != TODAY + CASES[i].past || future.value != TODAY + CASES[i].future) {
            fail_msg("%s: %d and %d", CASES[i].text, past.value - TODAY, future.value - TODAY);
        }
    }
}

static void runs_have_two_ends(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int first;
        int last;
    } CASES[] = {
        {"monday", 3, 3},
        {"thursday to monday", 6, 10},
        {"mon-fri", 3, 7},
        {"from 24 Dec until 2 Jan", -1, 8},
        {"24-26 Dec", -1, 1},
        {"Dec 24 – 26", -1, 1},
        {"28-30", 3, 5},
        {"2027-01-04 - 2027-01-08", 10, 14},
        {"2027-01-04-2027-01-08", 10, 14},
        {"1/2 to 15/2", 38, 52},
        {"tomorrow through tuesday", 1, 4},
        {"until tuesday", 0, 4},
        {"next week", 3, 9},
        {"the rest of the week", 0, 2},
        {"until next week", 0, 2},
        {"this weekend", 1, 2},
        {"next weekend", 8, 9},
        {"next month", 7, 37},
        {"2 weeks", 0, 13},
        {"for the next ten days", 0, 9},
        {"a fortnight from monday", 3, 16},
        {"from 4 Jan for a week", 10, 16},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        int last = 0;
        struct reading first = typed_days(CASES[i].text, TODAY, DAY_FUTURE, &last);
        if (first.value != TODAY + CASES[i].first || last != TODAY + CASES[i].last) {
            fail_msg("%s: %d to %d", CASES[i].text, first.value - TODAY, last - TODAY);
        }
    }
}

static void assert_choices(const char *text, const char *one, const char *other)
{
    struct reading reading = typed_days(text, TODAY, DAY_FUTURE, &(int){0});
    assert_int_equal(reading.outcome, READING_AMBIGUOUS);
    assert_int_equal(reading.choice_count, 2);
    assert_string_equal(reading.choices[0], one);
    assert_string_equal(reading.choices[1], other);
}

static void two_readings_are_offered(void **state)
{
    (void)state;
    assert_choices("1/2", "1 Feb 2027", "2 Jan 2027");
    assert_choices("next sunday", "27 Dec 2026", "3 Jan 2027");
    assert_choices("3 days from 1/2", "1 Feb 2027 to 3 Feb 2027", "2 Jan 2027 to 4 Jan 2027");
    assert_choices("1/2 to 3/2", "1 Feb 2027 to 3 Feb 2027", "2 Jan 2027 to 2 Mar 2027");
}

static void refusals_name_their_cause(void **state)
{
    (void)state;
    static const char *const CASES[][2] = {
        {"", "Give a day"},
        {"soon", "Give a day"},
        {"january", "Give a day"},
        {"next", "Give a day"},
        {"0 days", "Give a day"},
        {"in 2 weeks", "Give a day"},
        {"2 weeks ago", "Give a day"},
        {"today tomorrow", "Give a day"},
        {"friday to", "Give a day"},
        {"1 2 3 4", "Give a day"},
        {"30 Feb", "no such date"},
        {"13/13", "no such date"},
        {"0 Jan", "no such date"},
        {"2027", "no such date"},
        {"Jan 2027", "no such date"},
        {"2020-01-01", "no such date"},
        {"monday 26 Dec", "another day of the week"},
        {"28 Dec to 26 Dec", "end before"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        struct reading reading = typed_days(CASES[i][0], TODAY, DAY_FUTURE, &(int){0});
        if (reading.outcome != READING_UNKNOWN ||
            strstr(misreading_text(&reading), CASES[i][1]) == NULL) {
            fail_msg("%s", CASES[i][0]);
        }
    }
    assert_int_equal(typed_day("monday to friday", TODAY, DAY_PAST).outcome, READING_UNKNOWN);
}

static void dates_and_days_agree(void **state)
{
    (void)state;
    for (int day = 0; day < 4000; day++) {
        assert_int_equal(calendar_day(calendar_date(day)), day);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(days_lean_as_asked),       cmocka_unit_test(runs_have_two_ends),
        cmocka_unit_test(two_readings_are_offered), cmocka_unit_test(refusals_name_their_cause),
        cmocka_unit_test(dates_and_days_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
