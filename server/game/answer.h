/* Queues the reply (G9) or the private note (G14, G16) that a share is owed. */
#pragma once

#include "server/game/delivery.h"
#include "server/game/game.h"

/*
 * The game must already hold the verdict's effects. `readers_zone` is the player's, or NULL, and
 * `day_off_note` is from db_day_off_note_request().
 */
void answer_share(struct game *game, const struct delivery *delivery, const struct docket *docket,
                  const struct verdict *verdict, const char *readers_zone,
                  struct db_rows *day_off_note);
