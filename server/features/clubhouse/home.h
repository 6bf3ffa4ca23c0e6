/* The Home tab: a person's own cards and statistics, and their channels' boards. */
#pragma once

#include "server/inbound/events.h"
#include "server/inbound/interactions.h"
#include "server/outbox/job.h"

/* Asks Slack whether the player is still in a channel, and then publishes their Home. */
extern const struct job_kind HOME_JOB;

/* The two halves of the event_type for `app_home_opened`. */
bool home_is_opened(const json_t *envelope);
void home_publish(struct db *db, const struct event *event);

/* A button's action_id is this and a command, whose answer opens in a window. */
#define HOME_ACTION "home:"
json_t *home_press(const struct interaction *interaction);
