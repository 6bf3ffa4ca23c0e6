/* The HTTP server: one thread, which reads requests within limits and routes them. */
#pragma once

#include "server/app/app.h"

enum {
    HTTP_BODY_BYTES_MAX = 1024 * 1024,
    HTTP_LARGE_BODIES_BYTES_MAX = 16 * 1024 * 1024, /* all that are held at one time */
};

struct http_server;

/* Logs the address, or why it cannot listen and returns NULL. */
struct http_server *http_server_start(const struct app *app);

/* Takes no more connections, answers the requests in hand, and stops. */
void http_server_stop(struct http_server *server);
