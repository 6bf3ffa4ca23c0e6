/* Takes side games' shares in, from events and from history (S1, S2). */
#pragma once

#include "server/game/game.h"
#include "server/inbound/events.h"

/* Chat is answered at once. Shares are committed with Wordle's, in its queue. */
void side_take_message(struct arrival *arrival);

/* Without a reaction. Returns how many scores were new. */
size_t side_take_history(struct game *game, const json_t *messages);
