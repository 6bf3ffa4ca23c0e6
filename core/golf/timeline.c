#include "core/golf/timeline.h"

#include <string.h>

bool format_plays_on(const struct format *format, int day)
{
    return format->weekends || !calendar_is_weekend(day);
}

int round_last_hole(const struct round *round)
{
    return round->holes[round->hole_count - 1];
}

int round_hole_index(const struct round *round, int day)
{
    for (int i = 0; i < round->hole_count; i++) {
        if (round->holes[i] == day) {
            return i;
        }
    }
    return -1;
}

static const struct format *format_opening_on(const struct season *season, int day)
{
    size_t i = season->format_count - 1;
    while (i > 0 && season->formats[i].first_puzzle > day) {
        i--;
    }
    return &season->formats[i];
}

void season_plan(struct season *season)
{
    struct round *open = NULL;
    season->round_count = 0;
    for (size_t i = 0; i < season->day_count; i++) {
        int day = season->days[i];
        const struct format *format = open != NULL ? open->format : format_opening_on(season, day);
        if (!format_plays_on(format, day)) {
            continue;
        }
        if (open == NULL) {
            open = &season->rounds[season->round_count++];
            *open = (struct round){
                .number = season->announced_rounds + (int)season->round_count,
                .format = format,
            };
        }
        open->holes[open->hole_count++] = day;
        if (open->hole_count == format->holes) {
            open = NULL;
        }
    }
}

static size_t count_days_before(const struct season *season, int day)
{
    size_t count = 0;
    while (count < season->day_count && season->days[count] < day) {
        count++;
    }
    return count;
}

bool season_add_day(struct season *season, int day)
{
    size_t at = count_days_before(season, day);
    if (at < season->day_count && season->days[at] == day) {
        return false;
    }
    memmove(&season->days[at + 1], &season->days[at], (season->day_count - at) * sizeof(int));
    season->days[at] = day;
    season->day_count++;
    season_plan(season);
    return true;
}

static void drop_days(struct season *season, size_t from, size_t to)
{
    memmove(&season->days[from], &season->days[to], (season->day_count - to) * sizeof(int));
    season->day_count -= to - from;
    season_plan(season);
}

void season_remove_day(struct season *season, int day)
{
    drop_days(season, count_days_before(season, day), count_days_before(season, day + 1));
}

void season_announce(struct season *season)
{
    season->announced_rounds++;
    season->announced_through = round_last_hole(&season->rounds[0]);
    drop_days(season, 0, count_days_before(season, season->announced_through + 1));
}

static struct wall_time time_by(const struct season *season, const struct format *format,
                                struct moment moment)
{
    return moment.local[format - season->formats];
}

/* A round keeps its own clock, so a later change of time zone cannot open a hole again. */
int season_closed_holes(const struct season *season, const struct round *round,
                        struct moment moment)
{
    /* Zones can be 25 hours apart: the round before may still be on its last hole. */
    if (round != season->rounds &&
        round_last_hole(round - 1) >= time_by(season, round[-1].format, moment).day) {
        return 0;
    }
    int today = time_by(season, round->format, moment).day;
    int closed = 0;
    while (closed < round->hole_count && round->holes[closed] < today) {
        closed++;
    }
    return closed;
}

bool season_is_finished(const struct season *season, const struct round *round,
                        struct moment moment)
{
    return season_closed_holes(season, round, moment) == round->format->holes;
}

const struct round *season_open_round(const struct season *season, struct moment moment)
{
    for (size_t i = 0; i < season->round_count; i++) {
        const struct round *round = &season->rounds[i];
        if (!season_is_finished(season, round, moment)) {
            return round->holes[0] <= time_by(season, round->format, moment).day ? round : NULL;
        }
    }
    return NULL;
}

const struct format *season_format_at(const struct season *season, struct moment moment)
{
    const struct round *open = season_open_round(season, moment);
    for (size_t i = season->format_count - 1; i > 0; i--) {
        const struct format *format = &season->formats[i];
        bool waiting = open != NULL && open->holes[0] < format->first_puzzle;
        if (format->since <= moment.instant && !waiting) {
            return format;
        }
    }
    return &season->formats[0];
}

struct wall_time season_time_at(const struct season *season, struct moment moment)
{
    return time_by(season, season_format_at(season, moment), moment);
}

const struct round *season_round_of(const struct season *season, int day)
{
    for (size_t i = 0; i < season->round_count; i++) {
        if (round_hole_index(&season->rounds[i], day) >= 0) {
            return &season->rounds[i];
        }
    }
    return NULL;
}

bool season_change_waits(const struct season *season, struct moment now)
{
    const struct round *open = season_open_round(season, now);
    return open != NULL && season_closed_holes(season, open, now) > 0;
}

int season_change_first_puzzle(const struct season *season, struct moment now, int day_there)
{
    int today = season_time_at(season, now).day;
    int first = day_there < today ? day_there : today;
    int settled_through = season->announced_through;
    for (size_t i = 0; i < season->round_count; i++) {
        int closed = season_closed_holes(season, &season->rounds[i], now);
        if (closed > 0) {
            settled_through = season->rounds[i].holes[closed - 1];
        }
    }
    return first > settled_through ? first : settled_through + 1;
}
