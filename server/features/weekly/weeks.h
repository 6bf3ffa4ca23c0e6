/* A channel's weeks as they stand now, and the weeks' turn: the draw, the post and the champions.
 */
#pragma once

#include "db/weekly/weeks.h"
#include "server/game/recount.h"

/* `days` runs from a Monday to a Sunday. Takes no locks. */
struct weeks weeks_load(const struct game *game, struct period days, enum weeks_part part);

/* Gives a book that was read its `today`, and the days off since the last result. */
void weeks_date(const struct game *game, struct scorebook *book);

/* Call it before matches or teams are turned on or off. */
void weeks_begin(struct game *game);

/*
 * Keeps stored champions true to the days that no result has covered yet. A late share or a day off
 * among those brings no recount.
 */
void weeks_review_champions(struct game *game);

/* The hooks. */
bool weeks_are_kept(const struct game *game);
void weeks_turn(struct game *game);
void weeks_recount(struct game *game, struct recount *recount);
json_t *weeks_rewrite_post(struct game *game, const json_t *facts);
