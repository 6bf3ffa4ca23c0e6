/* An interaction's life on the workers, between its calls to Slack. Internal to server/inbound/. */
#pragma once

#include "server/inbound/interactions.h"

struct interaction interactions_read(const json_t *payload);

/* Runs the handler, and answers the arrival. Takes over its payload. */
void interaction_run_start(const struct arrival *arrival, const struct interaction *interaction,
                           interaction_handler *handle);

/* Ends the run with a call to the response URL, not through the outbox. Takes over `message`. */
void interaction_run_end_with(struct interaction_run *run, json_t *message, int timeout_ms);

/* Says `words` in whatever way the interaction can be answered without Postgres. */
json_t *interaction_apologise(const struct interaction *interaction, const char *words);
