#include "server/game/morning.h"

#include "db/golf/records.h"

enum {
    DAY_MINUTES = 24 * 60
};

struct moment morning_moment(const struct game *game)
{
    struct agenda agenda = game_agenda(game);
    struct wall_time now = timeline_time_at(&game->timeline, game->now);
    if (!wall_time_before(now, agenda_morning_expiry(&agenda, now.day - 1))) {
        return game->now;
    }
    struct wall_time *local = db_new(game->db, game->timeline.format_count, sizeof *local);
    for (size_t i = 0; i < game->timeline.format_count; i++) {
        local[i] = game->now.local[i];
        local[i].minute -= now.minute + 1;
        if (local[i].minute < 0) {
            local[i].day--;
            local[i].minute += DAY_MINUTES;
        }
    }
    return (struct moment){game->now.instant, local};
}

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
