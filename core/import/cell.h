/* What one cell could be. Its column decides what it is. */
#pragma once

#include "core/import/written_date.h"
#include "core/side/games.h"

enum {
    /* Wordle was private before this one, so a smaller number more likely counts something else. */
    FIRST_LIKELY_PUZZLE = 100,
};

enum cell_kind {
    CELL_BLANK, /* or a mark for a day not played */
    CELL_TEXT,
    CELL_NUMBER,
    CELL_GUESSES, /* `4/6`, `4*`, `X`, `fail` */
    CELL_TIME,    /* `1:39` */
    CELL_DATE,    /* with or without a year */
};

struct cell {
    enum cell_kind kind;
    struct plain plain;
    double number;
    int puzzle; /* or -1 */
    int score;  /* in Wordle, or 0 */
    bool hard;
    struct written_date date; /* a number may have one too */
};

enum cell_flag {
    FLAG_UNKNOWN,
    FLAG_YES,
    FLAG_NO,
    FLAG_WON,
    FLAG_LOST,
};

struct cell cell_read(const char *text);

/* Whether it is 1 to 7, or a word for a failure: what a column of Wordle's scores mostly has. */
bool cell_is_usual_score(const struct cell *cell);

bool cell_side_score(const struct cell *cell, const struct side_game *game, int *score);
enum cell_flag cell_flag(const struct cell *cell);

enum game_naming {
    GAME_UNNAMED,
    GAME_MENTIONED, /* among other words */
    GAME_NAMED,
};

/* Sets `game`, to NULL for Wordle, unless none is named. Of several, Wordle is the one. */
enum game_naming cell_game(const char *text, const struct side_game **game);
