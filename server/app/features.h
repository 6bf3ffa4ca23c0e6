/* The list of features, and the tables of theirs that lower layers are handed. */
#pragma once

#include "server/inbound/feature.h"

/* Gives inbound/ and game/ their lists. Call once, before any thread starts. */
void features_hand_down(void);

/* Each ends with NULL. */
struct feature_tables {
    const struct job_kind **job_kinds;
    const struct sweep **sweeps;
};

struct feature_tables features_gather(struct arena *arena);
