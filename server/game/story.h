/* A sentence of news for a result or the morning's standings. */
#pragma once

#include "core/golf/tally.h"
#include "server/game/game.h"
#include "server/slack/message.h"

/* Optional, before a morning post: what its story needs then travels with other channels'. */
void story_request(struct game *game);

/* Adds it, if there is one. A result must be the timeline's first round still. */
void story_tell(struct message *message, struct game *game, const struct tallied_round *round);
