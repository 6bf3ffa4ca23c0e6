/* Takes a forgotten person out of what is still waiting to go to Slack. */
#pragma once

#include "db/workspaces/erasures.h"

/* Call once their cards have passed on. `name` is what they were called, or NULL. */
void unsent_purge(struct db *db, const struct erasure *erasure, const char *name);
