/* The nightly check: Slack gives up on an event after minutes, but its history keeps the share. */
#pragma once

#include "server/game/game.h"
#include "server/outbox/job.h"

extern const struct job_kind CHECK_JOB;

/* Queues a read of the channel's history from its last check up to `latest`. */
void check_enqueue(struct game *game, int64_t latest);
