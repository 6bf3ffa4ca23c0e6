/* Plays out the imported days before round 1, as rounds and Cups that nobody is told of. */
#pragma once

#include "server/game/game.h"

/* The first day that is not among them: round 1's first hole, or while there is none, today. */
int earlier_end(const struct game *game);

/* Has the next recount play them out, even if the channel has had no earlier round so far. */
void earlier_request(struct game *game);

/* For the recount. Replaces the stored ones. */
void earlier_play_out(struct game *game);
