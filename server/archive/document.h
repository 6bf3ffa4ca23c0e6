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
    bool malformed;    /* a step has met something that is not JSON */
};

/*
 * Makes one of a file or a pipe, in UTF-8 or UTF-16. "-" is standard input. All but a plain UTF-8
 * file go by way of a nameless file in TMPDIR. On failure appends the cause.
 */
bool document_open(const char *path, struct document *document, struct buffer *problem);

/* Only after a success. */
void document_close(struct document *document);

/* False, with the line, column and cause, if it is not JSON or an object has a name twice. */
bool document_check(struct document *document, struct buffer *problem);

/* The rest are steps. Each moves `at` past what it reads, and may set `malformed`. */

/* The first character of the next value. */
char document_peek(const struct document *document, size_t *at);

json_t *document_take_value(struct document *document, size_t *at);
void document_skip_container(struct document *document, size_t *at);

/* To the first item from the opening bracket, or else from an item's end to the next, if any. */
bool document_next_item(struct document *document, size_t *at, bool first, char closing);

/* Reads a member's name and its colon. NULL if they are not there. */
json_t *document_take_name(struct document *document, size_t *at);
