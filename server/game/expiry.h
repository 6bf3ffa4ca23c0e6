/* When what the bot has to say is no longer worth saying. */
#pragma once

#include "server/game/game.h"

/* For replies and notes: an hour after the end of the day on which they are written. */
int64_t expiry_of_answer(const struct game *game);

/* For today's standings and side games: midnight, or an hour after the morning if that is later. */
int64_t expiry_of_morning(const struct game *game);
