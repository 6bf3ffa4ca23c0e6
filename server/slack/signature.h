/* Slack's request signing. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/buffer.h"

enum {
    SIGNATURE_WINDOW_SECONDS = 300
};

/* Holds the keyed HMAC, which costs more to set up than to use. For one thread at a time. */
struct verifier;

struct verifier *verifier_new(const char *signing_secret);

/* For a rotation: accepts a second secret too, unless that is NULL. */
void verifier_allow(struct verifier *verifier, const char *other_secret);
void verifier_free(struct verifier *verifier);

/* NULL if the request is Slack's, else the reason to refuse it. The headers may be NULL. */
const char *signature_problem(struct verifier *verifier, const char *timestamp,
                              const char *signature, const struct buffer *body,
                              int64_t now_seconds);
