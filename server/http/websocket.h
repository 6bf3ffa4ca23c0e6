/* One outgoing WebSocket connection. Only websocket_send() is for other threads than its own. */
#pragma once

#include <stdbool.h>

#include "core/base/buffer.h"

struct websocket_options {
    const char *url;
    const char *ca_file; /* or NULL for the system's */
    bool allows_plain;   /* ws://, and then only to loopback */
    int ping_seconds;    /* a ping that goes unanswered for as long ends the connection */
    size_t message_bytes_max;
    /* Both run within websocket_serve(). A message that was too large comes as NULL. */
    void (*on_message)(void *context, const struct buffer *message);
    void (*on_pong)(void *context);
    void *context;
};

struct websocket;

/* Begins to connect, and may block on DNS. A failure shows in websocket_serve(). */
struct websocket *websocket_open(struct websocket_options options);

/*
 * Does what the connection needs, waiting a quarter of a second at most. Returns NULL, or once it
 * has ended the reason, which never holds the URL and lasts until websocket_close().
 */
const char *websocket_serve(struct websocket *websocket);

/* Queues a text message, and does not block. It is lost if the connection ends first. */
void websocket_send(struct websocket *websocket, const struct buffer *message);

/* Takes a second at most to send what is queued and say goodbye, and frees the connection. */
void websocket_close(struct websocket *websocket);
