/* The list of features, and the tables of theirs that lower layers are handed. */
#pragma once

#include "server/inbound/feature.h"

/* Ends with NULL. `/wordle help` lists commands in this order. */
extern const struct feature *const FEATURES[];

/* Each ends with NULL. */
struct feature_tables {
    const struct job_kind **job_kinds;
    ticker_sweep **sweeps;
    const struct game_hooks **game_hooks;
};

struct feature_tables features_gather(struct arena *arena);
