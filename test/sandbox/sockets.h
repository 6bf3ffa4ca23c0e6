/* Socket Mode. Once a server has asked for a connection, events and interactions go over one. */
#pragma once

#include "test/sandbox/world.h"

/*
 * Takes `envelope`, sends it over a connection and waits, without the world's lock, for Slack's 3 s
 * and a little more. The outcome is as in events.h: an acknowledgement is a 200, and its payload
 * the body. `replica` counts the connections, oldest first, and wraps around.
 */
json_t *sockets_send(struct world *world, json_t *envelope, int64_t replica);

/* Gives notice on a connection, which then gets no more envelopes. False if there is none. */
bool sockets_disconnect(struct world *world, const char *reason, int64_t replica);

/* Call without the world's lock, after it has begun to stop. */
void sockets_stop(struct world *world);
