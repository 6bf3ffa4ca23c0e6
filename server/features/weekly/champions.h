/* Keeps the stored champions of finished quarters true to the scores. */
#pragma once

#include "db/weekly/quarters.h"
#include "server/game/recount.h"

/* Works out and stores those of a calendar quarter whose last week has ended. */
struct quarter champions_crown(const struct game *game, struct period days);

/* A change to a day that no result has covered yet brings no recount, so this looks for one. */
void champions_review(struct game *game);

void champions_recount(struct game *game, struct recount *recount);
