/* Where features take part in golf, without golf's knowing them. */
#pragma once

#include "server/game/game.h"
#include "server/outbox/job.h"

/* Every member is optional. The functions run with the channel locked. */
struct game_hooks {
    /* A job that follows each result, with its `round` and `ts`. One feature at most has one. */
    const struct job_kind *result_sequel;
};

/* Once, before any thread starts. The list ends with NULL, and must last. */
void game_hooks_set(const struct game_hooks *const *list);
const struct game_hooks *const *game_hooks(void);
