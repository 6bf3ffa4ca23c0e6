/*
 * A JSON text too large for one tree. Its outer objects and arrays are stepped through here, and
 * jansson reads the values inside them one at a time. Places are byte offsets.
 */
#pragma once

#include "server/base/json.h"

struct document {
    const char *text; /* UTF-8, unterminated */
    size_t length;
    bool mapped;       /* from a file, so pages that have been read can be given back */
    size_t bytes_read; /* since they last were */
};

/* Checks the syntax, and that no object has a name twice. Else appends the line, column and cause.
 */
bool document_check(struct document *document, struct buffer *problem);

/* The rest is for a document that has passed. Each moves `at` past what it reads. */

/* The first character of the next value. */
char document_peek(const struct document *document, size_t *at);

json_t *document_take_value(struct document *document, size_t *at);
void document_skip_container(struct document *document, size_t *at);

/* From an array's or object's opening bracket, or the end of an item, to the next item if any. */
bool document_next_item(const struct document *document, size_t *at);

/* Reads a member's name and its colon. */
json_t *document_take_name(struct document *document, size_t *at);
