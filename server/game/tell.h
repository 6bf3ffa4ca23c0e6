/* What someone has done to a game is told to its channel, in one line. */
#pragma once

#include "server/base/json.h"
#include "server/game/game.h"

/* `about`, such as a player's id, sets it apart from others of its instant. Takes over `message`.
 */
void game_tell(struct game *game, const char *event_type, const char *about, json_t *message);
