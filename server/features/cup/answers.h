/* What a player is shown of the Cup when they ask. */
#pragma once

#include "server/inbound/show.h"

/* Whether it is empty, `last`, or names a month or a year. */
bool answers_understand(const char *argument);
bool answers_table(struct message *message, const struct question *question);

void answers_add_to_home(struct message *message, const struct game *game, const char *player);
void answers_add_to_stats(struct message *message, const struct game *game, const char *player);
