/* What the app asks of Slack. */
#pragma once

#include "server/base/json.h"

/* The bot scopes, in order: those of the methods we call and of the events we take. */
json_t *manifest_scopes(void);

/* `url` is the server's public address, without a final slash, or NULL for Socket Mode. */
json_t *manifest_new(const char *url);
