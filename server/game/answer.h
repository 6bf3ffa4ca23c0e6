/* Queues the reply (G9) or the private note (G14, G16) that a share is owed. */
#pragma once

#include "server/game/delivery.h"
#include "server/game/game.h"

/* The game must already hold the verdict's effects. */
void answer_share(const struct game *game, const struct delivery *delivery,
                  const struct docket *docket, const struct verdict *verdict, bool first_of_day);
