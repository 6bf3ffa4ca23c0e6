/*
 * A room where players race for one word: a plain value, changed only by this module.
 *
 *   LOBBY -- start --> PLAYING -- all done, end, 24 hours --> FINISHED -- rematch --> LOBBY
 *
 * A room becomes CLOSED, for good, when its last member leaves, when a lobby or a finished room is
 * ended or has waited 24 hours, and when a solo game is over.
 *
 * A room holds secrets, so show people only what core/rooms/room_view.h makes of it.
 *
 * Two rules span rooms and are the caller's: telling a channel's rooms apart by name, and one room
 * per person and channel. Before someone creates or joins a room, look at the other one they
 * are a member of: refuse if it is a lobby or playing, and make them leave it if it has finished.
 */
#pragma once

#include <stdint.h>

#include "core/base/calendar.h"
#include "core/rooms/marks.h"
#include "core/rooms/room_options.h"

enum {
    ROOM_PLAYERS_MAX = 50,
    ROOM_USER_SIZE = 32, /* a Slack id and its terminator */
};

#define ROOM_WAIT INSTANT_DAY

enum room_state {
    ROOM_LOBBY,
    ROOM_PLAYING,
    ROOM_FINISHED,
    ROOM_CLOSED,
};

/* Why the game is over. It outlasts the room's closing; a rematch clears it. */
enum room_ending {
    ROOM_NOT_ENDED,      /* which includes a room that closed before it started */
    ROOM_ENDED_ALL_DONE, /* everyone finished or left */
    ROOM_ENDED_BY_HOST,
    ROOM_ENDED_BY_DEADLINE,
};

struct room_player {
    char user[ROOM_USER_SIZE];
    bool left;    /* after the start: no longer a member, but their board stays in the game */
    bool gave_up; /* left a running game before winning or losing */
    int guess_count;
    struct word guesses[ROOM_GUESSES_MAX];
};

/* Every field is a fact to store. The host, marks, wins and ranks follow from them. */
struct room {
    struct room_options options;
    bool solo;
    enum room_state state;
    enum room_ending ending;
    int game;           /* 1, and one more with each rematch */
    int64_t deadline;   /* the instant from which a step moves the room on; 0 once closed */
    struct word answer; /* no word before the start */
    int player_count;
    struct room_player players[ROOM_PLAYERS_MAX]; /* longest-standing first */
};

enum room_verb {
    ROOM_TICK, /* only enforces the deadline */
    ROOM_JOIN,
    ROOM_LEAVE,
    ROOM_START,
    ROOM_GUESS,
    ROOM_LOOK,    /* at one's own board: changes nothing, but needs one */
    ROOM_END,     /* ends a running game with a result; closes a lobby or a finished room */
    ROOM_REMATCH, /* back to the lobby, with the same members and options */
};

struct room_action {
    enum room_verb verb;
    int64_t now;
    const char *user;   /* who acts; ROOM_TICK needs nobody */
    struct word answer; /* for ROOM_START, from room_draw() */
    const char *text;   /* for ROOM_GUESS, as typed: any bytes, no terminator needed */
    size_t length;
};

enum room_refusal {
    ROOM_ACCEPTED,
    ROOM_REFUSED_BAD_USER, /* an id that is empty or does not fit ROOM_USER_SIZE */
    ROOM_REFUSED_CLOSED,
    ROOM_REFUSED_NOT_MEMBER,
    ROOM_REFUSED_NOT_HOST, /* room_host() says who is */
    ROOM_REFUSED_NOT_STARTED,
    ROOM_REFUSED_RUNNING,   /* join, start or rematch during a game */
    ROOM_REFUSED_GAME_OVER, /* join, start or guess after it: the host may call a rematch */
    ROOM_REFUSED_ALREADY_MEMBER,
    ROOM_REFUSED_FULL,
    ROOM_REFUSED_BOARD_DONE, /* this player has already won or lost */
    ROOM_REFUSED_BAD_WORD,   /* `flaw` says why */
    ROOM_REFUSED_REPEATED_GUESS,
    ROOM_REFUSED_HARD_MODE, /* `breach` says how */
};

struct room_outcome {
    enum room_refusal refusal;
    enum word_flaw flaw;
    struct hard_breach breach;
    struct word guess; /* what was typed, whenever it was five letters */

    /* These can be set beside a refusal, when the deadline had passed: act on them regardless. */
    bool changed;    /* store the room, and redraw its card */
    bool game_ended; /* announce the result and count it: set exactly once a game */
    bool closed;     /* set exactly once a room */

    bool host_changed; /* the host left, and room_host() has taken over */
};

/* Opens a lobby. `options` are from room_options_parse(). Can refuse only a bad user id. */
enum room_refusal room_create(struct room *room, const struct room_options *options,
                              const char *host, int64_t now);

/* Starts a private game at once, with `answer` from room_draw(). Can refuse only a bad user id. */
enum room_refusal room_create_solo(struct room *room, bool hard, struct word answer,
                                   const char *user, int64_t now);

/*
 * Enforces the deadline, so that a late tick changes no game, and then applies the action. A
 * refused action changes nothing. A step that ends a game always leaves its result in the room: an
 * end or a rematch that finds the game overdue is refused as ROOM_REFUSED_GAME_OVER.
 */
struct room_outcome room_step(struct room *room, const struct room_action *action);

/* Makes `user` leave, whatever the room's state, and takes their board out of it. */
struct room_outcome room_forget(struct room *room, const char *user, int64_t now);

/* The longest-standing member, or NULL once everyone has left. Points into `room`. */
const char *room_host(const struct room *room);

/* Whether `user` has joined and not left, and the room is not closed. */
bool room_has_member(const struct room *room, const char *user);

/* Whether `user` is among the players, be it one who has left. */
bool room_has_board(const struct room *room, const char *user);

enum room_progress {
    ROOM_UNFINISHED, /* waiting or guessing; once the game has ended, cut short */
    ROOM_WON,
    ROOM_LOST,
    ROOM_GAVE_UP,
};

/* How one of the room's players stands. */
enum room_progress room_progress_of(const struct room *room, const struct room_player *player);

/* Whether the game has ended, had at least two players, and used no host's words. */
bool room_counts_for_statistics(const struct room *room);
