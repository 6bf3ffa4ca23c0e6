/*
 * What a person does in rooms, whether by a command, a button or the modal.
 *
 * Whoever enters a room or makes one locks the channel first, so that the rules which span rooms
 * are checked one person at a time. Every other move locks its room alone.
 */
#pragma once

#include "core/rooms/room_text.h"
#include "core/rooms/room_view.h"
#include "server/inbound/interactions.h"

enum {
    CHANNEL_ROOMS_MAX = 40 /* each is a block in the list */
};

/* Why a move did not get as far as the room's own rules. */
enum obstacle {
    OBSTACLE_NONE,
    OBSTACLE_NOT_IN_A_ROOM,
    OBSTACLE_SEVERAL_GAMES,
    OBSTACLE_ROOM_GONE,
    OBSTACLE_EARLIER_GAME, /* the modal was opened before a rematch */
    OBSTACLE_BUSY,         /* the report is about the room that they are in already */
    OBSTACLE_NAME_TAKEN,   /* the report is about the room of that name */
    OBSTACLE_TOO_MANY_ROOMS,
};

/* What came of a move. It lasts until the transaction ends. */
struct report {
    enum obstacle obstacle;
    enum room_verb verb;
    struct room_outcome outcome;
    int64_t id;            /* 0 if there is no room to show */
    struct room_view view; /* as the person may see it */
};

struct move {
    enum room_verb verb;
    int64_t id;            /* 0 for the room that the person is in */
    int game;              /* 0 for whichever is on */
    struct room_text text; /* for ROOM_GUESS */
};

struct room_list {
    size_t count;
    const struct report *rooms[CHANNEL_ROOMS_MAX];
};

bool report_is_refusal(const struct report *report);

const struct report *move_make(struct db *db, const struct interaction *interaction,
                               struct move move);

/* A room without a name is given the first free one of "Room 1", "Room 2"... */
const struct report *move_open_room(struct db *db, const struct interaction *interaction,
                                    struct room_options options);

const struct report *move_play_solo(struct db *db, const struct interaction *interaction,
                                    bool hard);

/* The channel's rooms that have not closed, oldest first. */
struct room_list move_list_rooms(struct db *db, const struct interaction *interaction);
