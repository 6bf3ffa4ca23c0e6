/*
 * A room as one viewer may see it. Secrets are absent rather than flagged, so whatever
 * is drawn from a view is safe to show to that viewer. Host's words are in nobody's view.
 */
#pragma once

#include "core/rooms/room.h"

enum {
    ROOM_UNRANKED = 0
};

struct room_row {
    struct word word; /* no word on another player's board until the game has ended */
    struct marks marks;
};

struct room_board {
    char user[ROOM_USER_SIZE];
    bool left;
    enum room_progress progress;
    /* Once the game has ended, winners rank 1, 1, 3... by fewest guesses. Else ROOM_UNRANKED. */
    int rank;
    int row_count;
    struct room_row rows[ROOM_GUESSES_MAX];
};

/* About 20 kB, and independent of the room it was made from. */
struct room_view {
    char name[ROOM_NAME_SIZE];
    char host[ROOM_USER_SIZE]; /* empty once everyone has left */
    int guess_limit;
    bool hard;
    bool own_words; /* the host supplied the words */
    bool solo;
    enum room_state state;
    enum room_ending ending;
    int game;
    int64_t deadline;

    struct word answer; /* no word until the viewer has won or lost, or the game has ended */

    /* In joining order; once the game has ended, by rank, then lost, cut short and gave up. */
    int board_count;
    struct room_board boards[ROOM_PLAYERS_MAX];

    int own_board;                    /* the viewer's index in `boards`, or -1 */
    enum mark letters[ALPHABET_SIZE]; /* the best mark of each letter on that board, from A */
};

/* `viewer` is a Slack id, or NULL for the channel, which sees what any outsider does. */
void room_view_for(const struct room *room, const char *viewer, struct room_view *view);
