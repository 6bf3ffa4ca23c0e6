#pragma once

#include "server/messages/blocks.h"

/* As message_of_mrkdwn(), and releases the buffer. */
static inline json_t *message_finish(struct buffer *mrkdwn)
{
    json_t *message = message_of_mrkdwn(buffer_text(mrkdwn));
    buffer_release(mrkdwn);
    return message;
}
