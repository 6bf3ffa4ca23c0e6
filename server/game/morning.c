#include "server/game/morning.h"

#include "db/golf/records.h"

int morning_streak(const struct game *game, int day, const struct submission *submissions,
                   size_t count)
{
    struct streak earlier = {game->timeline.announced_through, game->channel.streak};
    if (earlier.length == CHANNEL_STREAK_UNKNOWN) {
        earlier = (struct streak){.day = -1};
        count = db_best_of_each_day(game->db, game->channel.key, &submissions);
    }
    return recap_streak(earlier, day, &game->timeline, submissions, count);
}

const struct recap *morning_recap(const struct game *game, int hole,
                                  const struct submission *submissions, size_t count)
{
    struct recap *recap = db_new(game->db, 1, sizeof *recap);
    *recap = recap_of(hole, submissions, count);
    if (game->channel.standings_day > hole || recap->played == 0) {
        return NULL;
    }
    recap->streak = morning_streak(game, hole, submissions, count);
    return recap;
}
