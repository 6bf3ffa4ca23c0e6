/* What opens a morning's post (Q2). */
#pragma once

#include "core/golf/recap.h"
#include "server/game/game.h"

/* NULL if standings have told of that hole. `submissions` is the timeline's. */
const struct recap *morning_recap(const struct game *game, int hole,
                                  const struct submission *submissions, size_t count);

/* The channel's streak as of a day from `announced_through` on. */
int morning_streak(const struct game *game, int day, const struct submission *submissions,
                   size_t count);
