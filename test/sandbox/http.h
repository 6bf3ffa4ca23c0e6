/* The HTTP listener. Each connection has a thread, so a delayed call stalls no other. */
#pragma once

#include "test/sandbox/world.h"

struct request {
    const char *path; /* what follows the route's prefix */
    const char *content_type;
    const char *authorization;
    json_t *query;
    const char *body;
    size_t size;
};

struct reply {
    unsigned status; /* 0 drops the connection */
    const char *type;
    char *body;      /* owned */
    size_t size;     /* of a body that is no text; else 0 */
    json_t *headers; /* to add to */
};

struct MHD_Daemon;

/* Listens on 127.0.0.1, and sets `port` and the world's origin. NULL on failure. */
struct MHD_Daemon *http_start(struct world *world, uint16_t *port);
void http_stop(struct MHD_Daemon *daemon);
/* Each replaces the body. http_reply_json takes `body`. */
void http_reply(struct reply *reply, unsigned status, const char *type, const char *body);
void http_reply_json(struct reply *reply, unsigned status, json_t *body);

/* The routes. Each runs with the world locked. */
void api_serve_method(struct world *world, const struct request *request, struct reply *reply);
void api_serve_upload(struct world *world, const struct request *request, struct reply *reply);
void api_serve_download(struct world *world, const struct request *request, struct reply *reply);
void api_serve_response(struct world *world, const struct request *request, struct reply *reply);
void control_serve(struct world *world, const struct request *request, struct reply *reply);
void oauth_serve_page(struct world *world, const struct request *request, struct reply *reply);
void oauth_serve_choice(struct world *world, const struct request *request, struct reply *reply);
