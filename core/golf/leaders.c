#include "core/golf/leaders.h"

#include "core/base/calendar.h"
#include "core/golf/stats.h"
#include "core/text/choice.h"

#include <stdbool.h>
#include <stdlib.h>

static const struct choice PERIODS[] = {
    {LEADERS_WEEK, {"week", "weekly", "this week"}},
    {LEADERS_MONTH, {"month", "monthly", "this month"}},
    {LEADERS_YEAR, {"year", "yearly", "this year"}},
    {LEADERS_ALL, {"all", "all time", "all-time", "alltime", "ever", "overall"}},
    {0},
};

static const int MOST_GAMES_ASKED[] = {
    [LEADERS_WEEK] = 3,
    [LEADERS_MONTH] = 10,
    [LEADERS_YEAR] = 30,
    [LEADERS_ALL] = 30,
};

struct reading leaders_period_read(const char *typed)
{
    struct reading reading = choice_read(PERIODS, typed);
    reading.flaw = reading.outcome == READING_UNDERSTOOD ? MISREAD_NOTHING : MISREAD_LEADERS_PERIOD;
    return reading;
}

const char *leaders_period_name(enum leaders_period period)
{
    return choice_name(PERIODS, (int)period);
}

int leaders_first_day(enum leaders_period period, int today)
{
    int first = 0;
    switch (period) {
    case LEADERS_WEEK:
        first = today - calendar_weekday(today);
        break;
    case LEADERS_MONTH:
        first = today - (calendar_date(today).day - 1);
        break;
    case LEADERS_YEAR:
        first = calendar_day((struct calendar_date){calendar_date(today).year, 1, 1});
        break;
    case LEADERS_ALL:
        break;
    }
    return first > 0 ? first : 0;
}

int leaders_minimum_games(enum leaders_period period, int today, int first_played)
{
    int first = leaders_first_day(period, today);
    int half = (today - (first_played > first ? first_played : first) + 1) / 2;
    if (half < 1) {
        return 1;
    }
    return half < MOST_GAMES_ASKED[period] ? half : MOST_GAMES_ASKED[period];
}

static int compare_merit(const struct leader *a, const struct leader *b)
{
    if (a->rounds_won != b->rounds_won) {
        return b->rounds_won - a->rounds_won;
    }
    return a->average_hundredths - b->average_hundredths;
}

static int compare_places(const void *left, const void *right)
{
    const struct leader *a = left;
    const struct leader *b = right;
    int order = a->rank != b->rank ? b->rank - a->rank : compare_merit(a, b);
    return order != 0 ? order : (a->player > b->player) - (a->player < b->player);
}

size_t leaders_rank(struct leader *leaders, size_t count, int minimum_games)
{
    /* Until they are sorted, everyone who qualifies has rank 1. */
    size_t ranked = 0;
    for (size_t i = 0; i < count; i++) {
        leaders[i].average_hundredths = stats_average(leaders[i].strokes, leaders[i].games);
        leaders[i].rank = leaders[i].games > 0 && leaders[i].games >= minimum_games;
        ranked += (size_t)leaders[i].rank;
    }
    if (count > 1) {
        qsort(leaders, count, sizeof *leaders, compare_places);
    }
    for (size_t i = 1; i < ranked; i++) {
        bool tied = compare_merit(&leaders[i - 1], &leaders[i]) == 0;
        leaders[i].rank = tied ? leaders[i - 1].rank : (int)i + 1;
    }
    return ranked;
}
