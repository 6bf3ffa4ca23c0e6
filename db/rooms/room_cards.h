/* What a room's card shows in Slack, and how often a workspace's cards have been redrawn. */
#pragma once

#include "db/rooms/rooms.h"

/*
 * Locks the room, and records that its card shows `revision` or a later one. `ts` is NULL unless
 * the card is new. Returns whether the room has changed since.
 */
bool db_card_drawn(struct db *db, struct room_key key, const char *ts, int revision);

/* Books `length` microseconds after `now` and after all earlier bookings. Returns their end. */
int64_t db_card_book(struct db *db, const char *team, int64_t now, int64_t length);
void db_card_prune_bookings(struct db *db, int64_t now);
