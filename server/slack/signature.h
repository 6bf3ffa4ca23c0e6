/* Slack's request signing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/buffer.h"

enum {
    SIGNATURE_WINDOW_SECONDS = 300
};

/* NULL if the request is Slack's, else the reason to refuse it. The headers may be NULL. */
const char *signature_problem(const char *secret, const char *timestamp, const char *signature,
                              const struct buffer *body, int64_t now_seconds);
