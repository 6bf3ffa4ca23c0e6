#include "core/weekly/scorebook.h"

int week_monday(int day)
{
    return day - calendar_weekday(day);
}

struct period week_of(int day)
{
    return (struct period){week_monday(day), week_monday(day) + WEEK_DAYS - 1};
}

struct period week_quarter(int day)
{
    return period_of_months(week_of(day).last, 3);
}

struct period week_run(struct period quarter)
{
    return (struct period){week_monday(quarter.first), week_monday(quarter.last + 1) - 1};
}

int scorebook_score(const struct scorebook *book, const struct sheet_line *player, int day)
{
    return day <= book->today ? sheet_score(&book->sheet, player, day) : 0;
}

int scorebook_holes(const struct scorebook *book, int monday, int holes[WEEK_DAYS])
{
    int count = 0;
    for (int day = monday; day < monday + WEEK_DAYS; day++) {
        if (!book->off[day - book->sheet.days.first]) {
            holes[count++] = day;
        }
    }
    return count;
}

bool scorebook_is_finished(const struct scorebook *book, int monday)
{
    int holes[WEEK_DAYS];
    int count = scorebook_holes(book, monday, holes);
    return book->today > (count > 0 ? holes[count - 1] : monday + WEEK_DAYS - 1);
}
