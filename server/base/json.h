/* JSON from outside, within bounds, and short ways to read members. */
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>

#include "core/base/buffer.h"

enum {
    JSON_DEPTH_MAX = 64,
    JSON_TREE_BYTES_MAX = 8 * 1024 * 1024, /* what one parse may allocate, strings' bytes aside */
};

/* Makes jansson end the process when memory runs out, as all our allocation does. Call once. */
void json_setup(void);

/*
 * NULL unless the text is a JSON object that fits the limit. One odd value does not cost the whole:
 * half a surrogate pair, or NUL in a member's name, becomes U+FFFD; a number that is too large
 * becomes null; and an inner array or object that is too deep or bulky is emptied, as is any
 * `blocks`. `why` may be NULL, and quotes nothing.
 */
json_t *json_parse_object(const char *text, size_t length, const char **why);

/* Appends compact JSON. */
void json_write(struct buffer *out, const json_t *value);

/* The same as a text in the arena. */
const char *json_keep(struct arena *arena, const json_t *value);

/* These take any value, NULL too, and give NULL, 0 or false where the member is not of the type. */

/* Also NULL for a string with a NUL in it, which C would cut short. */
const char *json_text_at(const json_t *object, const char *key);
int64_t json_int_at(const json_t *object, const char *key);
bool json_true_at(const json_t *object, const char *key);
bool json_text_is(const json_t *object, const char *key, const char *expected);

/* Sets a member to a string, or with NULL removes it. */
void json_set_text(json_t *object, const char *key, const char *text);
