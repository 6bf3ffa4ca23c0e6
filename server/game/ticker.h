/* The tick: a pass over everything that is due, on a thread of its own. */
#pragma once

#include "server/app/app.h"
#include "server/game/settle.h"

struct ticker;

/* With WORDLE_GOLF_TICK_SECONDS it also ticks by itself. */
struct ticker *ticker_start(const struct app *app);
void ticker_stop(struct ticker *ticker);

/*
 * Asks for a pass, and waits for its end or the deadline; the pass goes on regardless. `counts` is
 * what this replica committed meanwhile. False if the pass failed for want of Postgres.
 */
bool ticker_tick(struct ticker *ticker, int64_t deadline_ms, struct tick_counts *counts);
