/* The Home tab: a person's own cards and statistics. */
#pragma once

#include "server/inbound/events.h"
#include "server/outbox/job.h"

/* Asks Slack whether the player is still in a channel, and then publishes their Home. */
extern const struct job_kind HOME_JOB;

/* The two halves of the event_type for `app_home_opened`. */
bool home_is_opened(const json_t *envelope);
void home_publish(struct db *db, const struct event *event);
