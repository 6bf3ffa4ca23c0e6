/* /live, /health and /metrics. */
#pragma once

#include "server/http/request.h"

struct app;

void status_handle_live(struct request *request);
void status_handle_health(struct request *request);
void status_handle_metrics(struct request *request);

/* Blocks for a call to Slack. A revoked token brings no events, so /health needs someone to ask. */
void status_try_token(const struct app *app);
