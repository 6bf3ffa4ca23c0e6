/* A player from an imported file who is no member of the workspace. */
#pragma once

#include <stdbool.h>
#include <string.h>

#define GUEST_ID_PREFIX "GUEST"

/* Slack knows no such id, so it must never be looked up or written to. */
static inline bool guest_is(const char *user)
{
    return strncmp(user, GUEST_ID_PREFIX, strlen(GUEST_ID_PREFIX)) == 0;
}
