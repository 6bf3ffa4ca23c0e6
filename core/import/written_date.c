#include "core/import/written_date.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"

enum {
    SERIAL_OF_PUZZLE_ZERO = 44366,
    UNIX_OF_PUZZLE_ZERO = 1624060800,
    DAY_SECONDS = 24 * 60 * 60,
    DAYS_MAX = 9999,
    SIX = 6,
    FIRST_SHORT_YEAR = 21,
};

static const char DATE_WORDS[] = "mon|tue|tues|wed|thu|thur|thurs|fri|sat|sun|monday|tuesday|"
                                 "wednesday|thursday|friday|saturday|sunday|st|nd|rd|th|of|at|t|";

struct pieces {
    int numbers[3];
    size_t digits[3];
    size_t count;
    int month;       /* if it is named */
    bool other_word; /* of another language, in which "mar" may be Tuesday */
    bool timed;
    bool utc;
    int second; /* of the day */
};

static int take_number(const char **at, size_t *digits)
{
    int number = 0;
    for (*digits = 0; plain_is_digit(**at); (*at)++) {
        number = ++*digits <= 6 ? number * 10 + (**at - '0') : number;
    }
    return number;
}

/* `at` is after the hour. Returns what follows the time and its offset. */
static const char *take_time(const char *at, int hour, struct pieces *pieces)
{
    size_t digits = 0;
    pieces->timed = true;
    pieces->second = hour * 3600;
    for (int unit = 60; unit > 0 && strchr(":.", *at) && *at != '\0' && plain_is_digit(at[1]);
         unit /= 60) {
        at++;
        pieces->second += unit * take_number(&at, &digits);
    }
    if (*at == '.') {
        at += 1 + strspn(at + 1, "0123456789");
    }
    at += strspn(at, " ");
    size_t length = plain_word_length(at);
    if (plain_is_listed("am|pm|", at, length)) {
        pieces->second += ((*at == 'p' ? 12 : 0) - (hour == 12 ? 12 : 0)) * 3600;
        at += length + strspn(at + length, " ");
        length = plain_word_length(at);
    }
    pieces->utc = plain_is_listed("z|utc|gmt|", at, length);
    at += calendar_month_named(at, length) == 0 ? length : 0;
    if ((*at == '+' || *at == '-') && plain_is_digit(at[1])) {
        length = strspn(++at, "0123456789:");
        pieces->utc = strspn(at, "0:") == length;
        at += length;
    }
    return at;
}

static bool split(const char *at, struct pieces *pieces)
{
    while (*at != '\0' && (*at != '(' || !pieces->timed)) {
        size_t length = plain_word_length(at);
        if (length > 0) {
            int month = calendar_month_named(at, length);
            pieces->month = month > 0 ? month : pieces->month;
            pieces->other_word |= month == 0 && !plain_is_listed(DATE_WORDS, at, length);
            at += length;
        } else if (plain_is_digit(*at)) {
            int number = take_number(&at, &length);
            if (!pieces->timed && length <= 2 && (*at == ':' || pieces->count == 3)) {
                at = take_time(at, number, pieces);
            } else if (pieces->count < 3 && length <= 4 && length != 3) {
                pieces->digits[pieces->count] = length;
                pieces->numbers[pieces->count++] = number;
            } else {
                return false;
            }
        } else if (strchr(" /.-,'()", *at++) == NULL) {
            return false;
        }
    }
    return true;
}

static int guesses_in(int one, int other)
{
    int guesses = one == SIX ? other : one;
    return (one == SIX || other == SIX) && guesses <= SIX ? guesses : 0;
}

static struct written_date on_day(int day, int second, bool utc)
{
    struct written_date date = {DATE_WHOLE, {day, day, day}, .has_time = second > 0};
    if (day >= 0 && second > 0 && utc) {
        date.utc_instant =
            (UNIX_OF_PUZZLE_ZERO + (int64_t)day * DAY_SECONDS + second) * INSTANT_SECOND;
    } else if (day >= 0 && second == 0) {
        struct calendar_date parts = calendar_date(day);
        date.guesses = guesses_in(parts.day, parts.month);
    }
    return date;
}

static int day_of(int year, int month, int day)
{
    year += year < 100 ? 2000 : 0;
    return year < 2100 ? calendar_day((struct calendar_date){year, month, day}) : -1;
}

struct written_date written_date_read(const char *plain)
{
    struct pieces found = {0};
    if (!split(plain, &found)) {
        return (struct written_date){.form = DATE_NONE};
    }
    const int *number = found.numbers;
    const size_t *digits = found.digits;
    bool named = found.month > 0 && !found.other_word;
    bool year_first = digits[0] == 4 && digits[1] <= 2 && digits[2] <= 2;
    bool year_last = found.count > 1 && digits[0] <= 2 && digits[found.count - 1] >= 2;
    if (found.count == 3 && year_first) {
        return on_day(day_of(number[0], number[1], number[2]), found.second, found.utc);
    }
    bool short_year_first = digits[0] == 2 && digits[2] <= 2 && number[0] >= FIRST_SHORT_YEAR;
    if (found.count == 3 && (year_last || short_year_first) && digits[1] <= 2) {
        return (struct written_date){
            DATE_WHOLE,
            {[DAY_FIRST] = day_of(number[2], number[1], number[0]),
             [MONTH_FIRST] = day_of(number[2], number[0], number[1]),
             [YEAR_FIRST] = short_year_first ? day_of(number[0], number[1], number[2]) : -1},
            .has_time = found.second > 0,
            .guesses = found.second == 0 ? guesses_in(number[0], number[1]) : 0,
        };
    }
    if (found.count == 2 && named && (year_first || year_last)) {
        int day = day_of(number[!year_first], found.month, number[year_first]);
        return on_day(day, found.second, found.utc);
    }
    if (digits[0] <= 2 && digits[1] <= 2 && !found.other_word && found.count == (named ? 1 : 2)) {
        return (struct written_date){DATE_YEARLESS,
                                     .guesses = named ? guesses_in(number[0], found.month) : 0};
    }
    return (struct written_date){.form = DATE_NONE};
}

struct written_date written_date_of_number(double number)
{
    double days = number - SERIAL_OF_PUZZLE_ZERO;
    if (days >= 0 && days < DAYS_MAX) {
        return on_day((int)days, (int)((days - (int)days) * DAY_SECONDS), false);
    }
    if (number >= 20210619 && number < 21000000) {
        int digits = (int)number;
        return on_day(day_of(digits / 10000, digits / 100 % 100, digits % 100), 0, false);
    }
    double seconds = (number > 1e12 ? number / 1000 : number) - UNIX_OF_PUZZLE_ZERO;
    if (seconds >= 0 && seconds < (double)DAYS_MAX * DAY_SECONDS) {
        return on_day((int)seconds / DAY_SECONDS, (int)seconds % DAY_SECONDS, true);
    }
    return (struct written_date){.form = DATE_NONE};
}

unsigned written_date_orders_near(const struct written_date *date, int day, int days_out)
{
    unsigned orders = 0;
    for (enum date_order order = 0; date->form == DATE_WHOLE && order < DATE_ORDER_COUNT; order++) {
        orders |= (unsigned)(date->days[order] >= 0 && abs(date->days[order] - day) <= days_out)
                  << order;
    }
    return orders;
}
