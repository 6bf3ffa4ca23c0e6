#include "server/game/expiry.h"

int64_t expiry_of_answer(const struct game *game)
{
    return game_instant(game, game_today(game) + 1, 0) + INSTANT_HOUR;
}

int64_t expiry_of_morning(const struct game *game)
{
    struct agenda agenda = game_agenda(game);
    struct wall_time expiry = agenda_morning_expiry(&agenda, game_today(game));
    return game_instant(game, expiry.day, expiry.minute);
}
