/* Finds side games' shares in the text of a Slack message. */
#pragma once

#include "core/side/games.h"

enum {
    SIDE_SHARES_PER_GAME = 8, /* more than a week's catching up in one message */
    SIDE_SHARES_MAX = SIDE_SHARES_PER_GAME * SIDE_GAME_COUNT,
};

/*
 * The first share of each puzzle, game by game. Returns how many. `text` is as Slack sends it; it
 * may hold any bytes and needs no terminator. Takes linear time and allocates nothing.
 */
size_t side_scan(const char *text, size_t length, struct side_share shares[SIDE_SHARES_MAX]);

/* What one version of a message holds. */
struct side_paste {
    struct side_share shares[SIDE_SHARES_MAX];
    size_t count;
    struct side_share unreadable; /* a whole header without its score; of no game if none is */
};

/* Takes text as side_scan() does. False if it is only chat. */
bool side_paste_read(struct side_paste *paste, const char *text, size_t length);
