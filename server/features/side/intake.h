/* Takes side games' shares in, from events and from history (S1, S2). */
#pragma once

#include "server/game/game.h"
#include "server/inbound/events.h"

bool side_event_has_share(const json_t *envelope);
void side_take_event(struct db *db, const struct event *event);

/* Without a reaction. Returns how many scores were new. */
size_t side_take_history(struct game *game, const json_t *messages);
