/* Rooms, with their players, cards and wins. Results last until the transaction ends. */
#pragma once

#include "core/rooms/room.h"
#include "db/engine/db.h"

struct room_key {
    const char *team;
    int64_t id; /* never 0 */
};

/* The migrations explain each column. */
struct stored_room {
    struct room_key key;
    struct channel_key channel;
    const char *card_ts; /* or NULL */
    int revision;
    int drawn;
    struct room room;
    struct room saved; /* as Postgres has it, so that only what differs is written */
};

enum room_lock {
    ROOM_READ_ONLY,
    ROOM_LOCK,
};

/* NULL if there is no such room. */
struct stored_room *db_room_load(struct db *db, struct room_key key, enum room_lock lock);

/* Returns the new room, locked. */
struct stored_room *db_room_add(struct db *db, struct channel_key channel, const struct room *room);

/* The room must be locked. One that has closed is due for deletion at `delete_at`. */
void db_room_save(struct db *db, struct stored_room *stored, int64_t delete_at);
void db_room_delete(struct db *db, struct room_key key);

/* The id of the room or solo game that `player` is a member of, or 0. */
int64_t db_room_of_member(struct db *db, struct channel_key channel, const char *player);

struct room_keys {
    struct room_key *at;
    size_t count;
};

/* A channel's rooms that have not closed, without solo games, oldest first. */
struct room_keys db_rooms_open(struct db *db, struct channel_key channel);

/* Every room that holds a board of `player`, oldest first. */
struct room_keys db_rooms_of_player(struct db *db, const char *team, const char *player);

/* Locks up to `limit` rooms that are due and free, after the first `skip` of them. */
struct room_keys db_rooms_lock_due(struct db *db, int64_t now, int skip, int limit);

/*
 * Locks the room, and records that its card shows `revision` or a later one. `ts` is NULL unless
 * the card is new. Returns whether the room has changed since.
 */
bool db_card_drawn(struct db *db, struct room_key key, const char *ts, int revision);

/* Books `length` microseconds for a redraw, after `now` and earlier bookings. Returns its end. */
int64_t db_card_book(struct db *db, const char *team, int64_t now, int64_t length);
void db_card_prune_bookings(struct db *db, int64_t now);

/* How often each player has found the word in a channel's rooms. */
int db_room_wins(struct db *db, struct channel_key key, const char *player);
void db_room_win_add(struct db *db, struct channel_key key, const char *player);
void db_room_wins_erase(struct db *db, const char *team, const char *player);
