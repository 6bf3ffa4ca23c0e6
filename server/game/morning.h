/* The moment of a morning's post, and what opens it (Q2). */
#pragma once

#include "core/golf/recap.h"
#include "server/game/game.h"

/* Now; or the last minute of yesterday, while the posts of its late morning have not expired. */
struct moment morning_moment(const struct game *game);

/* NULL if standings have told of that hole. `submissions` is the timeline's. */
const struct recap *morning_recap(const struct game *game, int hole,
                                  const struct submission *submissions, size_t count);

/* The channel's streak as of a day from `announced_through` on. */
int morning_streak(const struct game *game, int day, const struct submission *submissions,
                   size_t count);
