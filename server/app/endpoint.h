/* POST /slack/events, the HTTP transport: verifies a request and makes an arrival of it. */
#pragma once

#include "server/http/request.h"

/* The route's context is the app. */
void slack_endpoint_handle(struct request *request);
