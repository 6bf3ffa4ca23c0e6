/* What the app asks of Slack. */
#pragma once

#include "server/base/json.h"

/* The bot scopes, in order: those of the methods we call and of the events we take. */
json_t *manifest_scopes(void);

/* The one of them without which all else works. */
#define MANIFEST_DIRECT_SCOPE "im:history"

/* `url` is the server's public address, without a final slash, or NULL for Socket Mode. */
json_t *manifest_new(const char *url);
