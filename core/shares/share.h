/* Finds Wordle shares in the text of a Slack message. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    SCORE_PAR = 4,
    SCORE_FAILED = 7, /* X/6, and a hole that was not played */
    PUZZLE_MAX = 999999,
    SHARE_GUESSES_MAX = 6,
    GRID_WIDTH = 5,
};

/* A digit for each square, row after row: 0 miss, 1 present, 2 hit. Empty for no grid. */
struct grid {
    char digits[SHARE_GUESSES_MAX * GRID_WIDTH + 1];
};

/* Why it does not count as it stands, whatever its day. */
enum share_flaw {
    SHARE_SOUND,
    SHARE_ARCHIVE,
    SHARE_GRID_MISMATCH,
    SHARE_REMARK, /* a header that starts a line of chat, and has no grid: perhaps no share */
};

struct share {
    int puzzle; /* 0 to PUZZLE_MAX */
    int score;  /* 1 to 6, or SCORE_FAILED */
    bool hard;
    enum share_flaw flaw;
    struct grid grid; /* only one that agrees with the score */
};

typedef void share_visitor(const struct share *share, void *context);

/*
 * Calls `visit` for each share in `text`, in order. `text` is as Slack sends it, with entities and
 * markup; it may hold any bytes and needs no terminator. Takes linear time and allocates nothing.
 */
void share_scan(const char *text, size_t length, share_visitor *visit, void *context);
