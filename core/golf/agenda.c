#include "core/golf/agenda.h"

struct wall_time agenda_morning_after(const struct agenda *agenda, int day)
{
    const struct format *format = timeline_format_at(agenda->timeline, agenda->now);
    day++;
    while (!timeline_plays_on(agenda->timeline, format, day)) {
        day++;
    }
    return (struct wall_time){.day = day, .minute = agenda->morning};
}

struct wall_time agenda_result_time(const struct agenda *agenda, const struct round *round)
{
    return agenda_morning_after(agenda, round->last_day);
}

bool agenda_is_past(const struct agenda *agenda, int day)
{
    const struct timeline *timeline = agenda->timeline;
    return (timeline->round_count == 0 || timeline->rounds[0].last_day > day) &&
           !wall_time_before(timeline_time_at(timeline, agenda->now),
                             agenda_morning_after(agenda, day));
}

bool agenda_result_due(const struct agenda *agenda)
{
    const struct timeline *timeline = agenda->timeline;
    return timeline->round_count > 0 &&
           timeline_is_finished(timeline, &timeline->rounds[0], agenda->now) &&
           !wall_time_before(timeline_time_at(timeline, agenda->now),
                             agenda_result_time(agenda, &timeline->rounds[0]));
}

/* Through today, days off aside. It stops counting once the round has gone quiet. */
static int mornings_since(const struct agenda *agenda, const struct round *round, int hole)
{
    int today = timeline_time_at(agenda->timeline, agenda->now).day;
    int mornings = 0;
    for (int day = hole + 1; day <= today && mornings <= AGENDA_QUIET_DAYS; day++) {
        mornings += timeline_plays_on(agenda->timeline, round->format, day);
    }
    return mornings;
}

enum standings_due agenda_standings_due(const struct agenda *agenda)
{
    const struct round *round = timeline_open_round(agenda->timeline, agenda->now);
    struct wall_time now = timeline_time_at(agenda->timeline, agenda->now);
    int closed = round != NULL ? timeline_closed_holes(agenda->timeline, round, agenda->now) : 0;
    if (closed == 0 || now.minute < agenda->morning || now.day <= agenda->standings_day ||
        !timeline_plays_on(agenda->timeline, round->format, now.day)) {
        return STANDINGS_NOT_DUE;
    }
    int mornings = mornings_since(agenda, round, round->holes[closed - 1]);
    if (mornings > AGENDA_QUIET_DAYS) {
        return STANDINGS_NOT_DUE;
    }
    bool played_today = round_hole_index(round, now.day) >= 0;
    return mornings == AGENDA_QUIET_DAYS && !played_today ? STANDINGS_DUE_LAST : STANDINGS_DUE;
}

struct wall_time agenda_morning_expiry(const struct agenda *agenda, int day)
{
    int past_midnight = agenda->morning - 23 * 60; /* an hour after the morning */
    return (struct wall_time){.day = day + 1, .minute = past_midnight > 0 ? past_midnight : 0};
}

bool agenda_check_due(const struct agenda *agenda, int check_day)
{
    return check_day < timeline_time_at(agenda->timeline, agenda->now).day &&
           check_day < agenda->active_day + AGENDA_WATCHED_DAYS;
}

bool agenda_is_watched(const struct agenda *agenda)
{
    int today = timeline_time_at(agenda->timeline, agenda->now).day;
    return today <= agenda->active_day + AGENDA_WATCHED_DAYS;
}

bool agenda_only_days_off_since_share(const struct agenda *agenda)
{
    const struct format *format = timeline_format_at(agenda->timeline, agenda->now);
    int today = timeline_time_at(agenda->timeline, agenda->now).day;
    int day = agenda->active_day + 2; /* a share may be of the next day's puzzle */
    while (day < today && !timeline_plays_on(agenda->timeline, format, day)) {
        day++;
    }
    return day >= today;
}

/* Days off can put a post long after its hole. */
static bool may_owe_a_post(const struct agenda *agenda)
{
    const struct round *round = agenda->timeline->rounds;
    return agenda->timeline->round_count > 0 &&
           (round->last_day != ROUND_UNENDING ||
            mornings_since(agenda, round, round_last_hole(round)) <= AGENDA_QUIET_DAYS);
}

bool agenda_next_time(const struct agenda *agenda, struct wall_time *next)
{
    struct wall_time now = timeline_time_at(agenda->timeline, agenda->now);
    bool morning_ahead = agenda->timeline->round_count > 0 && now.minute < agenda->morning;
    *next = morning_ahead ? (struct wall_time){.day = now.day, .minute = agenda->morning}
                          : (struct wall_time){.day = now.day + 1};
    return agenda_is_watched(agenda) || may_owe_a_post(agenda);
}
