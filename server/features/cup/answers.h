/* What a player is shown of the Cup when they ask. */
#pragma once

#include "core/base/board.h"
#include "server/inbound/show.h"

/* Whether it is empty, `last`, or names a month or a year. */
bool answers_understand(const char *argument);
bool answers_table(struct message *message, const struct question *question);

/* False for a Cup that was off, or is yet to come. */
bool answers_describe(struct board *board, const struct game *game, const char *argument);

void answers_add_to_stats(struct message *message, const struct game *game, const char *player);
