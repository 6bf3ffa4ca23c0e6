/* The HTTP routes and their handlers. */
#pragma once

#include "server/app/app.h"
#include "server/http/request.h"
#include "server/http/server.h"

/* The table for the HTTP server. It lasts as long as `app` does. */
const struct route *routes_new(struct app *app);

/* The context of each route below is the app. */

/* POST /slack/events, the HTTP transport: verifies a request and makes an arrival of it. */
void slack_endpoint_handle(struct request *request);

/* These block, so they run on workers. */
void tick_answer(struct request *request);
void status_answer_health(struct request *request);
void status_answer_metrics(struct request *request);

/* Blocks for a call to Slack. A revoked token brings no events, so /health needs someone to ask. */
void status_try_token(const struct app *app);
