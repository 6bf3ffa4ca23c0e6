#include "server/game/side_clock.h"

static const char LINKEDIN_ZONE[] = "America/Los_Angeles"; /* which is behind UTC */

static int linkedin_day_at(struct db *db, int64_t instant)
{
    int day = calendar_utc_day(instant);
    return day - (instant < db_first_instant(db, (struct wall_time){day, 0}, LINKEDIN_ZONE));
}

int side_linkedin_day(const struct game *game, int minute)
{
    return linkedin_day_at(game->db, game_instant(game, game_today(game), minute));
}

int side_today(const struct game *game, const struct side_game *side)
{
    return side != NULL && side->on_linkedin ? linkedin_day_at(game->db, game->now.instant)
                                             : game_today(game);
}

int side_linkedin_lag(const struct game *game)
{
    return side_linkedin_day(game, 12 * 60) < game_today(game);
}
