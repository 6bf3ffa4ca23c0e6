/* Secrets at rest: AES-256-GCM. A sealed text opens only with its key and for its owner. */
#pragma once

#include <stdbool.h>

#include "core/base/buffer.h"

enum {
    SEAL_KEY_BYTES = 32,
    SEAL_SECRET_BYTES_MAX = 1024,
};

struct seal_key {
    unsigned char bytes[SEAL_KEY_BYTES];
};

/* Reads 32 bytes, written in hexadecimal or base64. */
bool seal_key_parse(const char *text, struct seal_key *key);

/* Appends the nonce, the ciphertext and the tag, in hexadecimal. False if the secret is too long.
 */
bool seal_close(const struct seal_key *key, const char *owner, const char *secret,
                struct buffer *sealed);

/* Appends the secret. False, with nothing appended, for another key or owner, or a changed text. */
bool seal_open(const struct seal_key *key, const char *owner, const char *sealed,
               struct buffer *secret);
