/* "Add to Slack", by OAuth v2. Both routes are 404 in one-workspace mode. */
#pragma once

#include "server/http/request.h"

/* The context of both routes. */
struct installer {
    const struct config *config;
    struct db_pool *pool;
    struct slack_client *slack;
    struct workers *workers;
    json_t *scopes;
};

void oauth_handle_install(struct request *request);
void oauth_handle_redirect(struct request *request);
