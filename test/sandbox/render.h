/* Slack's markup and blocks as lines of text. */
#pragma once

#include "test/sandbox/chat.h"

struct render {
    struct chat *chat;
    FILE *out;
    const char *zone; /* the reader's */
};

/* `markup` is false for plain_text, in which only emoji are special. */
void render_text(const struct render *render, const char *text, bool markup);
void render_text_object(const struct render *render, const json_t *object);
void render_blocks(const struct render *render, const json_t *blocks);
