#include "core/golf/timeline.h"

#include <string.h>

bool format_plays_on(const struct format *format, int day)
{
    return format->weekends || !calendar_is_weekend(day);
}

static size_t count_before(struct day_list list, int day)
{
    size_t count = 0;
    while (count < list.count && list.days[count] < day) {
        count++;
    }
    return count;
}

bool day_list_has(struct day_list list, int day)
{
    size_t at = count_before(list, day);
    return at < list.count && list.days[at] == day;
}

void day_list_set(struct day_list *list, int first, int last, bool in)
{
    size_t from = count_before(*list, first);
    size_t to = count_before(*list, last + 1);
    size_t added = in ? (size_t)(last - first + 1) : 0;
    if (to < list->count) {
        memmove(&list->days[from + added], &list->days[to], (list->count - to) * sizeof(int));
    }
    for (size_t i = 0; i < added; i++) {
        list->days[from + i] = first + (int)i;
    }
    list->count = list->count - (to - from) + added;
}

bool timeline_plays_on(const struct timeline *timeline, const struct format *format, int day)
{
    return format_plays_on(format, day) && !day_list_has(timeline->days_off, day);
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

static const struct format *format_opening_on(const struct timeline *timeline, int day)
{
    size_t i = timeline->format_count - 1;
    while (i > 0 && timeline->formats[i].first_puzzle > day) {
        i--;
    }
    return &timeline->formats[i];
}

bool timeline_is_day_off(const struct timeline *timeline, int day)
{
    const struct format *format = format_opening_on(timeline, day);
    for (size_t i = 0; i < timeline->round_count; i++) {
        const struct round *round = &timeline->rounds[i];
        if (round->holes[0] <= day && day <= round->last_day) {
            format = round->format;
        }
    }
    return !timeline_plays_on(timeline, format, day);
}

/* Of a round that opens on `day`, unless it has all its holes sooner. */
static int latest_last_day(const struct timeline *timeline, const struct format *format, int day)
{
    int last = ROUND_UNENDING;
    if (format->weekly) {
        last = day + 6 - calendar_weekday(day);
        while (!timeline_plays_on(timeline, format, last)) {
            last--;
        }
    }
    struct day_list ends = timeline->round_ends;
    size_t next = count_before(ends, day);
    return next < ends.count && ends.days[next] < last ? ends.days[next] : last;
}

static void add_hole(const struct timeline *timeline, struct round *round, int day)
{
    const struct format *format = round->format;
    round->holes[round->hole_count++] = day;
    if (round->hole_count == format->holes) {
        round->last_day = day;
    }
    round->length = round->last_day == ROUND_UNENDING ? format->holes : round->hole_count;
    while (round->length < format->holes && ++day <= round->last_day) {
        round->length += timeline_plays_on(timeline, format, day);
    }
}

void timeline_plan(struct timeline *timeline)
{
    struct round *round = NULL;
    timeline->round_count = 0;
    for (size_t i = 0; i < timeline->day_count; i++) {
        int day = timeline->days[i];
        bool opens = round == NULL || day > round->last_day;
        const struct format *format = opens ? format_opening_on(timeline, day) : round->format;
        if (!timeline_plays_on(timeline, format, day)) {
            continue;
        }
        if (opens) {
            round = &timeline->rounds[timeline->round_count++];
            *round = (struct round){
                .number = timeline->announced_rounds + (int)timeline->round_count,
                .format = format,
                .last_day = latest_last_day(timeline, format, day),
            };
        }
        add_hole(timeline, round, day);
    }
}

void timeline_announce(struct timeline *timeline)
{
    int through = timeline->rounds[0].last_day;
    timeline->announced_rounds++;
    timeline->announced_through = through;
    day_list_set(&timeline->days_off, 0, through, false);
    day_list_set(&timeline->round_ends, 0, through, false);
    struct day_list played = {timeline->days, timeline->day_count};
    day_list_set(&played, 0, through, false);
    timeline->day_count = played.count;
    timeline_plan(timeline);
}

static struct wall_time time_by(const struct timeline *timeline, const struct format *format,
                                struct moment moment)
{
    return moment.local[format - timeline->formats];
}

/* Zones can be 25 hours apart: the round or the clock before may still be on its last day. */
static bool waits_its_turn(const struct timeline *timeline, const struct round *round,
                           struct moment moment)
{
    return round->format->since > moment.instant ||
           (round != timeline->rounds &&
            round[-1].last_day >= time_by(timeline, round[-1].format, moment).day);
}

/* A round keeps its own clock, so a later change of time zone cannot open a hole again. */
int timeline_closed_holes(const struct timeline *timeline, const struct round *round,
                          struct moment moment)
{
    if (waits_its_turn(timeline, round, moment)) {
        return 0;
    }
    int today = time_by(timeline, round->format, moment).day;
    int closed = 0;
    while (closed < round->hole_count && round->holes[closed] < today) {
        closed++;
    }
    return closed;
}

bool timeline_is_finished(const struct timeline *timeline, const struct round *round,
                          struct moment moment)
{
    return !waits_its_turn(timeline, round, moment) &&
           round->last_day < time_by(timeline, round->format, moment).day;
}

const struct round *timeline_open_round(const struct timeline *timeline, struct moment moment)
{
    for (size_t i = 0; i < timeline->round_count; i++) {
        const struct round *round = &timeline->rounds[i];
        if (!timeline_is_finished(timeline, round, moment)) {
            /* An early share can open one whose clock the channel does not follow yet. */
            bool begun = round->format->since <= moment.instant &&
                         round->holes[0] <= time_by(timeline, round->format, moment).day;
            return begun ? round : NULL;
        }
    }
    return NULL;
}

const struct format *timeline_format_at(const struct timeline *timeline, struct moment moment)
{
    const struct round *open = timeline_open_round(timeline, moment);
    for (size_t i = timeline->format_count - 1; i > 0; i--) {
        const struct format *format = &timeline->formats[i];
        bool waiting = open != NULL && open->holes[0] < format->first_puzzle;
        if (format->since <= moment.instant && !waiting) {
            return format;
        }
    }
    return &timeline->formats[0];
}

struct wall_time timeline_time_at(const struct timeline *timeline, struct moment moment)
{
    return time_by(timeline, timeline_format_at(timeline, moment), moment);
}

const struct round *timeline_round_of(const struct timeline *timeline, int day)
{
    for (size_t i = 0; i < timeline->round_count; i++) {
        if (round_hole_index(&timeline->rounds[i], day) >= 0) {
            return &timeline->rounds[i];
        }
    }
    return NULL;
}

bool timeline_change_waits(const struct timeline *timeline, struct moment now)
{
    const struct round *open = timeline_open_round(timeline, now);
    return open != NULL && timeline_closed_holes(timeline, open, now) > 0;
}

int timeline_change_first_puzzle(const struct timeline *timeline, struct moment now, int day_there)
{
    int today = timeline_time_at(timeline, now).day;
    int first = day_there < today ? day_there : today;
    int closed_through = timeline->announced_through;
    for (size_t i = 0; i < timeline->round_count; i++) {
        const struct round *round = &timeline->rounds[i];
        int closed = timeline_closed_holes(timeline, round, now);
        if (timeline_is_finished(timeline, round, now)) {
            closed_through = round->last_day;
        } else if (closed > 0) {
            closed_through = round->holes[closed - 1];
        }
    }
    return first > closed_through ? first : closed_through + 1;
}

/* `since` alone does not show it: a later change may have won the race for the channel's lock. */
const struct format *timeline_format_undeferred(const struct timeline *timeline, struct moment now)
{
    int today = timeline_time_at(timeline, now).day;
    size_t i = timeline->format_count - 1;
    while (i > 0 && timeline->formats[i].since > now.instant &&
           timeline->formats[i].first_puzzle > today) {
        i--;
    }
    return &timeline->formats[i];
}

/* Besides an announced result: a move to a zone further west can bring a closed day back. */
bool timeline_day_is_past(const struct timeline *timeline, int day, struct moment moment)
{
    for (size_t i = 0; i < timeline->round_count; i++) {
        const struct round *round = &timeline->rounds[i];
        if (day <= round->last_day && timeline_is_finished(timeline, round, moment)) {
            return true;
        }
    }
    const struct format *format = timeline_format_at(timeline, moment);
    bool shown_again = day >= time_by(timeline, format, moment).day && day < format->first_puzzle &&
                       format != timeline->formats;
    return shown_again || day <= timeline->announced_through;
}

int timeline_ending_day(const struct timeline *timeline, const struct round *open,
                        struct moment now)
{
    int today = time_by(timeline, open->format, now).day;
    return round_hole_index(open, today) >= 0 ? today : today - 1;
}
