#include "core/base/calendar.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum {
    UNIX_DAY_OF_PUZZLE_ZERO = 18797,
    EARLIEST_ZONE_HOURS = 14, /* Kiritimati */
    TS_SECOND_DIGITS = 10,
    TS_FRACTION_DIGITS = 6,
};

/* Puzzle 0 fell on a Saturday. */
static int days_since_saturday(int day)
{
    return (day % 7 + 7) % 7;
}

bool wall_time_before(struct wall_time left, struct wall_time right)
{
    return left.day != right.day ? left.day < right.day : left.minute < right.minute;
}

bool calendar_is_weekend(int day)
{
    return days_since_saturday(day) < 2;
}

int calendar_weekday(int day)
{
    return days_since_saturday(day - 2);
}

static int days_in_year(int year)
{
    return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 366 : 365;
}

static int days_in_month(int year, int month)
{
    static const int DAYS[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return DAYS[month - 1] + (month == 2 && days_in_year(year) == 366 ? 1 : 0);
}

struct calendar_date calendar_date(int day)
{
    struct calendar_date date = {.year = 1970, .month = 1};
    int left = day + UNIX_DAY_OF_PUZZLE_ZERO;
    while (left >= days_in_year(date.year)) {
        left -= days_in_year(date.year++);
    }
    while (date.month < 12 && left >= days_in_month(date.year, date.month)) {
        left -= days_in_month(date.year, date.month++);
    }
    date.day = left + 1;
    return date;
}

int calendar_day(struct calendar_date date)
{
    if (date.year < 1970 || date.month < 1 || date.month > 12 || date.day < 1 ||
        date.day > days_in_month(date.year, date.month)) {
        return -1;
    }
    int day = date.day - 1 - UNIX_DAY_OF_PUZZLE_ZERO;
    for (int year = 1970; year < date.year; year++) {
        day += days_in_year(year);
    }
    for (int month = 1; month < date.month; month++) {
        day += days_in_month(date.year, month);
    }
    return day;
}

const char *calendar_weekday_name(int day)
{
    static const char *const NAMES[] = {"Saturday",  "Sunday",   "Monday", "Tuesday",
                                        "Wednesday", "Thursday", "Friday"};
    return NAMES[days_since_saturday(day)];
}

const char *calendar_month_name(int month)
{
    static const char *const NAMES[] = {"January",   "February", "March",    "April",
                                        "May",       "June",     "July",     "August",
                                        "September", "October",  "November", "December"};
    return NAMES[month - 1];
}

int calendar_month_named(const char *word, size_t length)
{
    for (int month = 1; length >= 3 && month <= 12; month++) {
        const char *name = calendar_month_name(month);
        if (word[0] == name[0] - 'A' + 'a' && strncmp(word + 1, name + 1, length - 1) == 0) {
            return month;
        }
    }
    return 0;
}

struct date_text calendar_iso_date(int day)
{
    struct calendar_date date = calendar_date(day);
    struct date_text iso;
    (void)snprintf(iso.text, sizeof iso.text, "%04d-%02d-%02d", date.year, date.month, date.day);
    return iso;
}

int calendar_utc_day(int64_t instant)
{
    return (int)(instant / INSTANT_DAY) - UNIX_DAY_OF_PUZZLE_ZERO;
}

int calendar_latest_day(int64_t instant)
{
    return calendar_utc_day(instant + EARLIEST_ZONE_HOURS * INSTANT_HOUR);
}

/* Reads at most `most` digits from text[*at] on, and returns how many there were. */
static int read_digits(const char *text, size_t length, size_t *at, int most, int64_t *value)
{
    int count = 0;
    *value = 0;
    for (; count < most && *at < length && text[*at] >= '0' && text[*at] <= '9'; count++) {
        *value = *value * 10 + (text[(*at)++] - '0');
    }
    return count;
}

bool ts_parse(const char *text, size_t length, int64_t *instant)
{
    size_t at = 0;
    int64_t seconds = 0;
    int64_t fraction = 0;
    if (read_digits(text, length, &at, TS_SECOND_DIGITS, &seconds) == 0) {
        return false;
    }
    if (at < length && text[at] == '.') {
        at++;
        int digits = read_digits(text, length, &at, TS_FRACTION_DIGITS, &fraction);
        if (digits == 0) {
            return false;
        }
        for (; digits < TS_FRACTION_DIGITS; digits++) {
            fraction *= 10;
        }
    }
    if (at != length) {
        return false;
    }
    *instant = seconds * INSTANT_SECOND + fraction;
    return true;
}

struct ts_text ts_format(int64_t instant)
{
    struct ts_text ts;
    (void)snprintf(ts.text, sizeof ts.text, "%" PRId64 ".%06" PRId64, instant / INSTANT_SECOND,
                   instant % INSTANT_SECOND);
    return ts;
}
