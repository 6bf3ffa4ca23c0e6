/* What the HTTP server and its requests share. Internal to server/http/. */
#pragma once

#include <pthread.h>

#include "server/http/server.h"

struct request {
    struct http_server *server;
    pthread_t thread; /* the server's */
    struct MHD_Connection *connection;
    int64_t started_us;

    const char *path;          /* NULL until the headers have been read */
    const struct route *route; /* NULL for an unknown path */
    struct buffer body;
    bool discarding; /* the body has been refused, and the rest of it is dropped */

    bool answered_at_once;
    bool deferred; /* its connection is suspended until another thread answers */
    request_handler *deferred_handler;

    unsigned status;
    struct MHD_Response *response;
    size_t answer_length;
    bool sending;
    struct request *next_answered;
};

/* Hands a deferred request, now answered, back to the server's thread. */
void http_server_return(struct http_server *server, struct request *request);
