#include "server/game/expiry.h"

int64_t expiry_of_answer(const struct game *game)
{
    return game_instant(game, game_today(game) + 1, 0) + INSTANT_HOUR;
}
