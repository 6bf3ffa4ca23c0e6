/* The Cup's part in a recount. */
#pragma once

#include "server/game/recount.h"

/* Counts every Cup from the first changed day on, since a first card makes later rounds due. */
void cup_recount(struct game *game, struct recount *recount);
