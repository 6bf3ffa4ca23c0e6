#include "core/golf/period.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/text/choice.h"

enum {
    MONTHS_IN_YEAR = 12,
    YEAR_DIGITS = 4,
};

const struct period *periods_find(struct periods periods, const int *days, size_t day_count)
{
    for (size_t i = 0; i < periods.count; i++) {
        for (size_t day = 0; day < day_count; day++) {
            if (periods.list[i].first <= days[day] && days[day] <= periods.list[i].last) {
                return &periods.list[i];
            }
        }
    }
    return NULL;
}

bool periods_have(struct periods periods, int day)
{
    return periods_find(periods, &day, 1) != NULL;
}

/* Months count from January of year 0. Negative before the first puzzle. */
static int first_day_of(int month)
{
    return calendar_day(
        (struct calendar_date){month / MONTHS_IN_YEAR, month % MONTHS_IN_YEAR + 1, 1});
}

static int month_of(int day)
{
    struct calendar_date date = calendar_date(day);
    return date.year * MONTHS_IN_YEAR + date.month - 1;
}

static struct period months_from(int month, int months)
{
    int first = first_day_of(month);
    return (struct period){first > 0 ? first : 0, first_day_of(month + months) - 1};
}

struct period period_of_months(int day, int months)
{
    return months_from(month_of(day) / months * months, months);
}

/* 0 for anything else. */
static int read_year(const char *text)
{
    bool is_year = strspn(text, "0123456789") == YEAR_DIGITS && text[YEAR_DIGITS] == '\0';
    return is_year && text[0] == '2' ? (int)strtol(text, NULL, 10) : 0;
}

static bool read_previous(const char *typed, int today, enum leaders_period *unit,
                          struct period *period)
{
    static const struct choice PREVIOUS[] = {
        {LEADERS_WEEK, {"last week", "previous week"}},
        {LEADERS_MONTH, {"last month", "previous month"}},
        {LEADERS_YEAR, {"last year", "previous year"}},
        {0},
    };
    struct reading reading = choice_read(PREVIOUS, typed);
    if (reading.outcome != READING_UNDERSTOOD) {
        return false;
    }
    *unit = (enum leaders_period)reading.value;
    int last = leaders_first_day(*unit, today) - 1;
    *period = (struct period){leaders_first_day(*unit, last > 0 ? last : 0), last};
    return true;
}

bool period_read(const char *typed, int today, enum leaders_period *unit, struct period *period)
{
    size_t length = strcspn(typed, " ");
    int month = calendar_month_named(typed, length) - 1;
    bool alone = typed[length] == '\0';
    int year = read_year(month >= 0 && !alone ? &typed[length + 1] : typed);
    if (month >= 0 && (alone || year > 0)) {
        int now = month_of(today);
        *unit = LEADERS_MONTH;
        *period = months_from(
            alone ? now - (now - month) % MONTHS_IN_YEAR : year * MONTHS_IN_YEAR + month, 1);
        return alone || period->last >= 0;
    }
    if (year > 0) {
        *unit = LEADERS_YEAR;
        *period = months_from(year * MONTHS_IN_YEAR, MONTHS_IN_YEAR);
        return period->last >= 0;
    }
    return read_previous(typed, today, unit, period);
}

struct period_name period_name(struct period period)
{
    struct calendar_date first = calendar_date(period.first);
    struct calendar_date last = calendar_date(period.last);
    struct period_name name;
    if (last.month - first.month == MONTHS_IN_YEAR - 1) {
        (void)snprintf(name.text, sizeof name.text, "%d", last.year);
    } else if (first.month == last.month) {
        (void)snprintf(name.text, sizeof name.text, "%s %d", calendar_month_name(last.month),
                       last.year);
    } else {
        (void)snprintf(name.text, sizeof name.text, "%s–%s %d", calendar_month_name(first.month),
                       calendar_month_name(last.month), last.year);
    }
    return name;
}
