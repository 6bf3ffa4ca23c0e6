#pragma once

#include <stdbool.h>

/* Whether a conversation is a direct message, where commands work but no game is played. */
static inline bool slack_is_direct(const char *channel)
{
    return channel[0] == 'D';
}
