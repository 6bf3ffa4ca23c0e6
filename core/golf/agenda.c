#include "core/golf/agenda.h"

struct wall_time agenda_result_time(const struct agenda *agenda, const struct round *round)
{
    const struct format *format = timeline_format_at(agenda->timeline, agenda->now);
    int day = round_last_hole(round) + 1;
    while (!format_plays_on(format, day)) {
        day++;
    }
    return (struct wall_time){.day = day, .minute = agenda->morning};
}

bool agenda_result_due(const struct agenda *agenda)
{
    const struct timeline *timeline = agenda->timeline;
    return timeline->round_count > 0 &&
           timeline_is_finished(timeline, &timeline->rounds[0], agenda->now) &&
           !wall_time_before(timeline_time_at(timeline, agenda->now),
                             agenda_result_time(agenda, &timeline->rounds[0]));
}

enum standings_due agenda_standings_due(const struct agenda *agenda)
{
    const struct round *round = timeline_open_round(agenda->timeline, agenda->now);
    struct wall_time now = timeline_time_at(agenda->timeline, agenda->now);
    int closed = round != NULL ? timeline_closed_holes(agenda->timeline, round, agenda->now) : 0;
    if (closed == 0 || now.minute < agenda->morning || now.day <= agenda->standings_day ||
        !format_plays_on(round->format, now.day)) {
        return STANDINGS_NOT_DUE;
    }
    int mornings = 0;
    for (int day = round->holes[closed - 1] + 1; day <= now.day; day++) {
        if (format_plays_on(round->format, day) && ++mornings > AGENDA_QUIET_DAYS) {
            return STANDINGS_NOT_DUE;
        }
    }
    bool played_today = round_hole_index(round, now.day) >= 0;
    return mornings == AGENDA_QUIET_DAYS && !played_today ? STANDINGS_DUE_LAST : STANDINGS_DUE;
}

bool agenda_is_watched(const struct agenda *agenda)
{
    int today = timeline_time_at(agenda->timeline, agenda->now).day;
    return today <= agenda->active_day + AGENDA_WATCHED_DAYS;
}

bool agenda_next_time(const struct agenda *agenda, struct wall_time *next)
{
    struct wall_time now = timeline_time_at(agenda->timeline, agenda->now);
    bool morning_ahead = agenda->timeline->round_count > 0 && now.minute < agenda->morning;
    *next = morning_ahead ? (struct wall_time){.day = now.day, .minute = agenda->morning}
                          : (struct wall_time){.day = now.day + 1};
    /* Every post follows its hole by less than the time for which a channel is watched. */
    return agenda_is_watched(agenda);
}
