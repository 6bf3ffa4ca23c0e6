/* A channel's messages: `history` and each of `threads` in order of ts, and `by_ts` to find one. */
#pragma once

#include "test/sandbox/world.h"

/* Microseconds, or -1 when `ts` is not a timestamp. */
int64_t messages_parse_ts(const char *ts);
/* A ts of the present game time that the channel does not have. The caller owns it. */
json_t *messages_next_ts(struct world *world, const json_t *channel);
json_t *messages_find(const json_t *channel, const char *ts);
/* The index of the first message of `list` at or after `microseconds`. */
size_t messages_position(const json_t *list, int64_t microseconds);
/* Takes `message`, whose ts must be new. It joins a thread only if the parent exists. */
void messages_add(json_t *channel, json_t *message);
/* Returns true when the message had replies and so stays, as a tombstone. */
bool messages_delete(json_t *channel, json_t *message);
