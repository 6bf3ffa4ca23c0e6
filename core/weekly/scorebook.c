#include "core/weekly/scorebook.h"

#include <stdlib.h>
#include <string.h>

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

static int compare_with_player(const void *user, const void *player)
{
    return strcmp(user, ((const struct book_player *)player)->user);
}

const struct book_player *scorebook_find(const struct scorebook *book, const char *user)
{
    return bsearch(user, book->players, book->player_count, sizeof *book->players,
                   compare_with_player);
}

int scorebook_score(const struct scorebook *book, const struct book_player *player, int day)
{
    return day <= book->today ? player->scores[day - book->days.first] : 0;
}

int scorebook_holes(const struct scorebook *book, int monday, int holes[WEEK_DAYS])
{
    int count = 0;
    for (int day = monday; day < monday + WEEK_DAYS; day++) {
        if (!book->off[day - book->days.first]) {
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
