/* application/x-www-form-urlencoded, to and from JSON objects. */
#pragma once

#include "server/base/json.h"

enum {
    FORM_FIELDS_MAX = 64
};

/* An object of strings. NULL for a bad escape, text that is not UTF-8, or too many fields. */
json_t *form_parse(const char *body, size_t length);

/* Appends the members of an object. A value that is not a string goes as its JSON. */
void form_write(struct buffer *out, json_t *fields);

/* Appends `text`, percent-encoded. */
void form_escape(struct buffer *out, const char *text);
