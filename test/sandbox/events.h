/* Requests to the server. Each gives up the world's lock while it waits.
 * An outcome is a new object: `status` (0 for no answer), `body` and `seconds`. */
#pragma once

#include "test/sandbox/world.h"

#define ANY_REPLICA (-1)

/* Takes `event`, wraps it in an envelope and returns its number. */
int64_t events_add(struct world *world, const json_t *team, json_t *event);
/* New events about a message. `previous` is a copy from before the change. */
json_t *events_message(const json_t *channel, json_t *message);
json_t *events_changed(struct world *world, const json_t *channel, json_t *message,
                       json_t *previous);
/* Takes an event that the bot caused, and has the courier send it. */
void events_echo(struct world *world, const json_t *team, json_t *event);

/* With ANY_REPLICA they take turns, and one that does not answer is passed over. */
json_t *events_deliver(struct world *world, int64_t number, int64_t replica);
json_t *events_send_form(struct world *world, const char *form, int64_t replica);
json_t *events_tick(struct world *world, int64_t replica);
json_t *events_health(struct world *world, int64_t replica);

/* Thread bodies, which run until the world stops. */
void *events_courier(void *world);
void *events_scheduler(void *world);
