/* Takes a forgotten person out of what is still waiting to go to Slack. */
#pragma once

#include "db/workspaces/erasures.h"

/* Call once their cards have passed on. `name` is what they were called, or NULL. */
void unsent_purge(struct db *db, const struct erasure *erasure, const char *name);

/* Drops the reactions that wait for their shares. Comes before those are passed on. */
void unsent_drop_reactions(struct db *db, const struct erasure *erasure);
