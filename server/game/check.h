/* The nightly check: Slack gives up on an event after minutes, but its history keeps the share. */
#pragma once

#include "server/game/game.h"
#include "server/outbox/job.h"

extern const struct job_kind CHECK_JOB;

/* Queues a read of the channel's history from its last check up to `latest`. */
void check_enqueue(struct game *game, int64_t latest);

/* Whether a check is under way, and history has yet to be read through `day`. */
bool check_is_behind(const struct game *game, int day);

/* Ends the wait for a check that the outbox has dropped. Call it before any check is queued. */
void check_notice_if_dropped(struct game *game);
