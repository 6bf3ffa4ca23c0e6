#include "core/golf/reminder.h"

enum {
    LAST_MINUTE = 23 * 60 + 54 /* ticks may be 5 minutes apart */
};

static const int64_t FRESH_FOR = 2 * INSTANT_HOUR;

int reminder_minute(int chosen)
{
    return chosen < LAST_MINUTE ? chosen : LAST_MINUTE;
}

int64_t reminder_expiry(struct reminder_day today)
{
    return today.rings_at + FRESH_FOR < today.ends_at ? today.rings_at + FRESH_FOR : today.ends_at;
}

bool reminder_is_due(struct reminder_day today, int64_t set_at, int last_day, int64_t now)
{
    return today.day > last_day && set_at <= today.rings_at && today.rings_at <= now &&
           now < reminder_expiry(today);
}
