/*
 * Deadlines for open connections. libmicrohttpd's own timeout starts again with every byte, so a
 * client that dribbles could stay for ever. Only for the HTTP server's thread.
 */
#pragma once

#include <stdint.h>
#include <sys/queue.h>

#include "core/base/buffer.h"

enum {
    CLIENTS_MAX = 512,
    /* Between requests. A load balancer that keeps a connection longer (Google's: 600 s) can send
     * a request as we close it, and Slack does not send a command again. */
    CLIENT_IDLE_MS = 620000,
    CLIENT_ANSWER_MS = 30000,  /* for taking an answer */
    CLIENT_REQUEST_MS = 10000, /* for sending a whole request */
};

struct client {
    int socket; /* -1 once it has been cut off */
    int64_t deadline_ms;
    int64_t since_ms;
    LIST_ENTRY(client) link;
};

struct clients {
    LIST_HEAD(, client) newest_first;
    int count; /* of those not cut off */
};

/* When that makes too many, cuts off the one that has kept us waiting longest. */
struct client *clients_add(struct clients *clients, int socket);
void clients_remove(struct clients *clients, struct client *client);
void clients_cut_overdue(struct clients *clients);

/* The client has this long for its next step, or with a negative time it is waiting for us. */
void client_allow(struct client *client, int milliseconds);

/* Sends a short answer and nothing after it, and cuts the client off after that long. */
void client_send_last(struct client *client, const struct buffer *answer, int milliseconds);
