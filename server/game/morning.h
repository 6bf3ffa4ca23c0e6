/* What opens a morning's post (Q2). */
#pragma once

#include "core/golf/tally.h"
#include "server/game/game.h"
#include "server/slack/message.h"

/* Adds the line about a hole, unless standings have told of it. `submissions` is the timeline's. */
void morning_add_recap(struct message *message, const struct game *game, int hole,
                       const struct submission *submissions, size_t count);

/* The channel's streak as of a day from `announced_through` on. */
int morning_streak(const struct game *game, int day, const struct submission *submissions,
                   size_t count);
