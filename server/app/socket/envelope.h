/* Socket Mode's envelopes: each becomes an arrival, and its answer an acknowledgement. */
#pragma once

#include "server/base/thread.h"
#include "server/http/websocket.h"
#include "server/inbound/arrival.h"

#define ENVELOPE_ROUTE "socket" /* in the metrics, with the statuses that HTTP would have had */

/* The envelopes of one connection, which must stay until all are answered. */
struct envelopes {
    const struct inbound *inbound;
    struct websocket *websocket;
    struct monitor monitor;
    int unanswered;
};

/* Any message of Slack's. If it is NULL or unreadable, logs and counts that and returns NULL. */
json_t *envelope_parse(const struct buffer *message);

/* Does not block. Passes over a message that is not an envelope. */
void envelopes_take(struct envelopes *envelopes, const json_t *message);

bool envelopes_are_answered(struct envelopes *envelopes);

/* Waits until all that were taken are answered, which their deadlines bound. */
void envelopes_await(struct envelopes *envelopes);
