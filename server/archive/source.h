/* Makes a document of a file or a pipe, in UTF-8 or UTF-16. */
#pragma once

#include "server/archive/document.h"

/*
 * "-" is standard input. All but a plain UTF-8 file go by way of a nameless file in TMPDIR. On
 * failure appends the cause, and there is nothing to close.
 */
bool source_open(const char *path, struct document *document, struct buffer *problem);
void source_close(struct document *document);
