/* Looks at a reminder: asks Slack for the player's zone, sends it if due, and plans the next. */
#pragma once

#include "server/game/pass.h"
#include "server/outbox/job.h"

/* A reminder whose review is under way is due again after this long, in case that is lost. */
#define REVIEW_AGAIN_AFTER INSTANT_HOUR

#define REMINDER_STOP_ACTION "remind_stop"

extern const struct job_kind REMINDER_JOB;

void review_enqueue(struct db *db, const char *team, const char *player, int64_t now);

/* A feature's sweep. */
bool review_what_is_due(struct db *db, struct sweep_batch *batch);
