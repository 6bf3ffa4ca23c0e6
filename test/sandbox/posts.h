/* What the bot says. The Web API's handlers are declared in methods.h. */
#pragma once

#include "test/sandbox/methods.h"

/* NULL when the bot may write to `channel` (which may be NULL), or Slack's error code. */
const char *posts_check_channel(const json_t *channel);
/* Shows `args` as the answer to the command or button press that `ticket` was issued for. */
const char *posts_answer(struct call *call, const json_t *ticket);
/* A POST to a response_url. */
const char *posts_response(struct call *call);
