/* "Add to Slack", by OAuth v2. Both routes are 404 in one-workspace mode. */
#pragma once

#include "server/http/request.h"

void oauth_handle_install(struct request *request);
void oauth_handle_redirect(struct request *request);
