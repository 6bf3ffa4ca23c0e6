/* Draws a room's word uniformly from random bytes that the caller supplies. */
#pragma once

#include <stdint.h>

#include "core/rooms/room.h"

enum {
    ROOM_DRAW_BYTES = 4
};

/*
 * Maps the bytes to an index below `count`, which must not be 0. Returns false for the few values
 * that would favour low indexes: call again with fresh bytes.
 */
bool room_draw_index(const unsigned char bytes[ROOM_DRAW_BYTES], uint32_t count, uint32_t *index);

/*
 * Draws from the host's words that are still to come, or from the dictionary's answers if there is
 * no list or `room` is NULL. Returns false, less than once in a million, when it needs fresh bytes.
 */
bool room_draw(const struct room *room, const unsigned char bytes[ROOM_DRAW_BYTES],
               struct word *answer);

/* Marks a host's word as given in this game. Their list keeps the given words first, in turn. */
void room_draw_record(struct room *room, struct word answer);
