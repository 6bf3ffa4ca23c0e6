/*
 * One pass over everything that is due: the features' sweeps, and the channels. They share the
 * time evenly, and one that fails or is too slow is put off and reported, so none can starve
 * another.
 */
#pragma once

#include "server/base/config.h"
#include "server/game/settle.h"

struct sweep_item {
    int skip;      /* how many of the longest due to pass over */
    char name[64]; /* set by the sweep, for the log */
};

struct sweep {
    const char *name; /* in logs and metrics */
    /* Does a small batch of what is due by `now`. True if there may be more. */
    bool (*run)(struct db *db, const struct config *config, int64_t now);
    /* Optional, so that an item at fault is singled out: does one alone. False if none is due. */
    bool (*run_one)(struct db *db, int64_t now, struct sweep_item *item);
};

enum pass_scope {
    PASS_EVERYTHING,
    PASS_CHANNELS,
};

enum pass_state {
    PASS_UNDER_WAY,
    PASS_DONE,
    PASS_UNAVAILABLE, /* for want of Postgres */
};

/* Serves for one pass after another, on one thread. `sweeps` ends with NULL. */
struct pass *pass_new(const struct config *config, struct db_pool *pool,
                      const struct sweep *const *sweeps);
void pass_free(struct pass *pass);

void pass_begin(struct pass *pass, enum pass_scope scope);

/* Does one batch, and adds what it committed to `counts`. */
enum pass_state pass_step(struct pass *pass, struct tick_counts *counts);
