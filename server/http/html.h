/* The one way to write HTML: markup comes only from literals, and every text is escaped. */
#pragma once

#include "core/base/buffer.h"

#define HTML_TYPE "text/html; charset=utf-8"

/* A zeroed one is empty. */
struct html {
    struct buffer source;
};

/* Knows %s, %d and %%. A text is safe between tags and in a quoted attribute. */
void html_add(struct html *html, const char *markup, ...) __attribute__((format(printf, 2, 3)));

/* Adds `part`, and releases it. */
void html_include(struct html *html, struct html *part);
