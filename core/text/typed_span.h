/* Days to come, typed as a stretch of time. For typed_day.c. */
#pragma once

#include "core/text/phrase.h"

struct typed_span {
    int days;
    int first;
    char start[PHRASE_SIZE]; /* what names the first day in place of `first`, or "" */
};

/* Reads `next week`, `the rest of the month`, `2 weeks`, `from monday for ten days` and the like.
 */
bool typed_span_read(const char *text, int today, struct typed_span *span);
