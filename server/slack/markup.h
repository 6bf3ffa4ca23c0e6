/* Text on its way into Slack's markup. */
#pragma once

#include "core/base/buffer.h"

/*
 * Follows a digit to strike it through, in a line of any style. It is a combining stroke, which a
 * notification keeps, and which blocks turn into Slack's own strike.
 */
#define TEXT_STRUCK "\u0336"

/* The length of such a digit at the start of the text, with its stroke, or 0. */
size_t text_struck_length(const char *text);

/* For whatever people wrote. */
void text_add_escaped(struct buffer *text, const char *untrusted);

/* The escaped name, or else `user`. For a person in a message, use message_add_name(). */
void text_add_name(struct buffer *text, const char *name, const char *user);

void text_add_without_bold(struct buffer *text, const char *mrkdwn);

/* The length of the emoji, such as `:pizza:`, at offset `at` of the text, or 0. */
size_t text_shortcode_length(const char *text, size_t at);

/* The most that Slack may count against a limit: bytes, with each emoji as a shortcode. */
size_t text_size(const char *text);

/* How much of the text's start has at most that size: whole words, if there are any. */
size_t text_fitting_length(const char *text, size_t size_max);
