#pragma once

#include "server/http/request.h"

struct route {
    const char *path;
    const char *methods; /* as in an Allow header */
    bool needs_cron_secret;
    request_handler *handler;
};

const struct route *routes_find(const char *path);
bool route_allows(const struct route *route, const char *method);
void route_handle(const struct route *route, struct request *request);
