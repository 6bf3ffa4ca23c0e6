/* A workspace's life with the app, in many-workspace mode. */
#pragma once

#include "db/engine/db.h"
#include "server/http/request.h"

enum {
    INSTALLATION_KEPT_DAYS = 30 /* after an uninstall */
};

/* Stores a sealed token and resumes the channels. False while old data is being erased. */
bool installation_begin(struct db *db, const char *team, const char *sealed, int64_t now);

/* "Add to Slack", by OAuth v2. Both routes are 404 in one-workspace mode. */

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
