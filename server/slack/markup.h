/* Text on its way into Slack's markup. */
#pragma once

#include "core/base/buffer.h"

/* For whatever people wrote. */
void text_add_escaped(struct buffer *text, const char *untrusted);

/* The escaped name, or the id where there is none. */
void text_add_name(struct buffer *text, const char *name, const char *user);

void text_add_without_bold(struct buffer *text, const char *mrkdwn);
