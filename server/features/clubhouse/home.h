/* The Home tab: a person's own cards and statistics. */
#pragma once

#include "server/inbound/events.h"

/* The two halves of the event_type for `app_home_opened`. */
bool home_is_opened(const json_t *envelope);
void home_publish(struct db *db, const struct event *event);
