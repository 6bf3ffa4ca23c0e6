/* The tick: a pass over everything that is due, on a thread of its own. */
#pragma once

#include "server/base/config.h"
#include "server/game/pass.h"

struct ticker;

/* With WORDLE_GOLF_TICK_SECONDS it also ticks by itself. `sweeps` ends with NULL. */
struct ticker *ticker_start(const struct config *config, struct db_pool *pool,
                            const struct sweep *const *sweeps);
void ticker_stop(struct ticker *ticker);

/* Has the history of every watched channel read now, or as soon as Postgres answers. */
void ticker_catch_up(struct ticker *ticker);

/*
 * Asks for a pass, and waits for its end or the deadline; the pass goes on regardless. `counts` is
 * what this replica committed meanwhile. False if the pass failed for want of Postgres.
 */
bool ticker_tick(struct ticker *ticker, int64_t deadline_ms, struct tick_counts *counts);
