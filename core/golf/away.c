#include "core/golf/away.h"

int away_seen(const struct timeline *timeline, struct moment now, bool early)
{
    int today = timeline_time_at(timeline, now).day;
    int seen = early && calendar_latest_day(now.instant) > today ? today + 1 : today;
    /* `early` may have been on a moment ago, or the clock further east. */
    int played = timeline->day_count > 0 ? timeline->days[timeline->day_count - 1]
                                         : timeline->announced_through;
    return played > seen ? played : seen;
}

static bool spans(const struct leave *leave, int day)
{
    return leave->first_day <= day && day <= leave->last_day;
}

bool away_on(const struct leave *leaves, size_t count, int day)
{
    for (size_t i = 0; i < count; i++) {
        if (spans(&leaves[i], day) && day < leaves[i].back_day) {
            return true;
        }
    }
    return false;
}

bool away_excuses(const struct leave *leaves, size_t count, const int *holes, size_t hole_count)
{
    for (size_t i = 0; i < count; i++) {
        const struct leave *leave = &leaves[i];
        int back_day = holes[0] > leave->back_seen ? leave->back_day : AWAY_NOT_BACK;
        for (size_t hole = 0; holes[0] > leave->seen && hole < hole_count; hole++) {
            if (spans(leave, holes[hole]) && holes[hole] < back_day) {
                return true;
            }
        }
    }
    return false;
}

bool away_lies_ahead(const struct leave *leave, int today)
{
    return leave->back_day == AWAY_NOT_BACK && leave->last_day > today;
}
