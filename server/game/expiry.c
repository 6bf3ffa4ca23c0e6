#include "server/game/expiry.h"

int64_t expiry_of_answer(const struct game *game)
{
    int64_t this_minute = game->now.instant - game->now.instant % INSTANT_MINUTE;
    int minute = timeline_time_at(&game->timeline, game->now).minute;
    return this_minute - minute * INSTANT_MINUTE + INSTANT_DAY + INSTANT_HOUR;
}
