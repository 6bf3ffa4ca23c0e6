/* The player who takes over the scores of someone who asked to be forgotten. */
#pragma once

#include <stdbool.h>
#include <string.h>

/* Slack's ids for people start with U or W. */
#define ANONYMOUS_ID_PREFIX "ANON"
#define ANONYMOUS_NAME "Anonymous player"

/* Slack knows no such id, so it must never be mentioned or looked up. */
static inline bool anonymous_is(const char *user)
{
    return strncmp(user, ANONYMOUS_ID_PREFIX, strlen(ANONYMOUS_ID_PREFIX)) == 0;
}
