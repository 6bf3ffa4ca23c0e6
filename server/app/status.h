/* /live, /health and /metrics. */
#pragma once

#include "server/http/request.h"

void status_handle_live(struct request *request);
void status_handle_health(struct request *request);
void status_handle_metrics(struct request *request);
