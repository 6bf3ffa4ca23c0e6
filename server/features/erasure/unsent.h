/* Takes a forgotten person out of what is still waiting to go to Slack. */
#pragma once

#include "db/outbox/unsent.h"
#include "db/workspaces/erasures.h"

struct unsent_jobs {
    struct unsent *jobs;
    size_t count;
};

/* The reactions that wait for their shares. Comes before those are passed on. */
struct unsent_jobs unsent_find_reactions(struct db *db, const struct erasure *erasure);

/*
 * Call last, once their cards have passed on, since it locks lanes. `name` is what
 * they were called, or NULL.
 */
void unsent_purge(struct db *db, const struct erasure *erasure, const char *name,
                  struct unsent_jobs reactions);
