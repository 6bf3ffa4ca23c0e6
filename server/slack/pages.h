/* Lays lines out over as many messages as Slack's limits need. A zeroed value is empty. */
#pragma once

#include "server/base/json.h"

/* In bytes, so it holds however Slack counts: under a section's 3,000 and a message's 4,000. */
enum {
    PAGE_BYTES_MAX = 2800
};

enum line_style {
    LINE_MRKDWN, /* our own words and mentions */
    LINE_PLAIN,  /* anything with people's text in it, escaped */
    LINE_SMALL,  /* mrkdwn, as a footnote */
};

struct pages {
    const char *continued; /* optional: our own mrkdwn, to end the first of several pages */
    json_t *messages;
    json_t *blocks;
    struct buffer text;
    struct buffer section;
    enum line_style style;
    size_t bytes;
};

/* A line must fit a page. Neighbours of one style share a block. */
void pages_add(struct pages *pages, enum line_style style, const char *line);

/* Returns the array of messages, and releases the rest. */
json_t *pages_finish(struct pages *pages);
