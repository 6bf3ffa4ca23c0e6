/* The HTTP server: one thread, which reads requests within limits and routes them. */
#pragma once

#include "server/base/config.h"
#include "server/http/request.h"

enum {
    HTTP_BODY_BYTES_MAX = 1024 * 1024,
    HTTP_LARGE_BODIES_BYTES_MAX = 16 * 1024 * 1024, /* all that are held at one time; answers too */
};

struct route {
    const char *path;    /* one that ends in a slash has all the paths below it */
    const char *methods; /* as in an Allow header */
    request_handler *handler;
    const void *context;
};

struct http_server;

/*
 * Logs the address, or why it cannot listen and returns NULL. `routes` ends with a zeroed one, and
 * must outlive the server.
 */
struct http_server *http_server_start(const struct config *config, const struct route *routes);

/* Takes no more connections, answers the requests in hand, and stops. */
void http_server_stop(struct http_server *server);
