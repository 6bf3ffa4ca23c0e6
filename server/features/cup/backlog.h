/* The Cups of rounds from before there were Cups (C5). Ticks store them, newest first. */
#pragma once

#include "core/golf/cup_book.h"
#include "server/game/game.h"
#include "server/game/pass.h"

struct cup_terms backlog_read_terms(const struct game *game);

/* Works out the Cup of a day from the backlog. NULL if it has no round there. */
struct cup *backlog_work_out(const struct game *game, const struct cup_terms *terms, int day);

/* Stores the newest two: all that a result or an announcement can need. */
void backlog_store_newest(struct game *game);

bool backlog_sweep(struct db *db, const struct config *config, int64_t now);
bool backlog_sweep_one(struct db *db, int64_t now, struct sweep_item *item);
