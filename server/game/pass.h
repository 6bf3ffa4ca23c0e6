/*
 * One pass over everything that is due: the features' sweeps, and the channels'. They share the
 * time evenly. A batch that fails is tried again in halves until the item at fault is alone, and
 * that one is put off and reported.
 */
#pragma once

#include "server/base/config.h"
#include "server/game/settle.h"

struct sweep_batch {
    const struct config *config;
    int64_t now;
    int skip;  /* how many of the longest due to pass over, since they are at fault */
    int limit; /* how many to take after those, at most */

    /* Set by sweep_took(). */
    size_t count;
    char first[96];

    /* Set by the channels' sweep. */
    struct tick_counts counts;
    bool some_locked;
};

struct sweep {
    const char *name; /* in logs and metrics */
    /* Does a batch of what is due. True if there may be more. */
    bool (*run)(struct db *db, struct sweep_batch *batch);
    int batch_size; /* the limit while nothing fails, for a sweep that reads it */
};

/*
 * Says how many items the batch has locked, and names the first for the log. A sweep that fails
 * without having said so is put off as a whole, and needs no `skip`.
 */
void sweep_took(struct db *db, struct sweep_batch *batch, size_t count, const char *first);

enum pass_scope {
    PASS_EVERYTHING,
    PASS_CHANNELS,
};

/* Serves for one pass after another, on one thread. `sweeps` ends with NULL. */
struct pass *pass_new(const struct config *config, struct db_pool *pool,
                      const struct sweep *const *sweeps);
void pass_free(struct pass *pass);

/* Ends early if `after_batch`, given what that committed, is false. False if Postgres is away. */
bool pass_run(struct pass *pass, enum pass_scope scope,
              bool (*after_batch)(void *context, struct tick_counts counts), void *context);
