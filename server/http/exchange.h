/* What the HTTP server and its requests share. Internal to server/http/. */
#pragma once

#include "server/http/request.h"

struct http_server;

struct request {
    struct http_server *server;
    const struct app *app;
    struct MHD_Connection *connection;
    int64_t started_us;

    bool routed;
    const struct route *route; /* NULL for an unknown path */
    struct buffer body;
    bool discarding; /* the body has been refused, and the rest of it is dropped */

    bool deferred;
    request_handler *deferred_handler;
    json_t *payload;

    unsigned status;
    struct MHD_Response *response;
    struct request *next_answered;
};

/* Hands a deferred request, now answered, back to the server's thread. */
void http_server_return(struct http_server *server, struct request *request);
