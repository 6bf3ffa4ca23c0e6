/* A review in words, for Slack and for the terminal. */
#pragma once

#include "core/base/buffer.h"
#include "core/caddie/review.h"

enum review_reader {
    FOR_TERMINAL,
    FOR_PLAYER,  /* mrkdwn */
    FOR_CHANNEL, /* squares and numbers alone */
};

/* A line for each row, and one for the totals, with no break after the last. */
void review_text_add(struct buffer *text, const struct review *review, enum review_reader reader);

struct word review_text_capitals(struct word word);
void review_text_add_squares(struct buffer *text, struct marks marks);
