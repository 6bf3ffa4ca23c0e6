/* Block Kit's shapes and limits. Each check returns NULL or the reason for a refusal. */
#pragma once

#include "test/sandbox/fields.h"

const char *blocks_check_message(const json_t *blocks);
/* `type` is modal or home. */
const char *blocks_check_view(const json_t *view, const char *type);

/* Whether a message's blocks pass the total that Slack does not state, counted here as JSON. */
bool blocks_are_too_long(const json_t *blocks);
