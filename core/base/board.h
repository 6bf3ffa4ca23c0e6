/*
 * A board is a table of results, described once for Slack, web pages and JSON to draw. All its text
 * is plain, and only cells may hold people's. Zero one but for its arena, add the columns, and then
 * each row with a cell for every column.
 */
#pragma once

#include <stdbool.h>

#include "core/base/buffer.h"
#include "core/base/memory.h"

enum {
    BOARD_COLUMNS_MAX = 24
};

enum cell_kind {
    CELL_EMPTY,
    CELL_TEXT,
    CELL_NUMBER,
    CELL_HOLE,
    CELL_PLAYERS,
};

struct board_player {
    const char *user;
    const char *name; /* NULL when it is not known */
};

struct board_cell {
    enum cell_kind kind;
    const char *text; /* how it reads, such as "3.67" or "1:37"; NULL if empty, and for players */
    double value;     /* of a number or a hole */
    bool missed;      /* a hole that was not played, and got this score */
    bool dropped;     /* a hole that the total leaves out */
    const struct board_player *players;
    size_t player_count;
    size_t unnamed; /* further players */
};

struct board_column {
    const char *heading;
    enum cell_kind kind; /* of most of its cells */

    /*
     * How a cell reads when its row is one line, with # for the cell: "# point(s)". Phrases are set
     * apart by a dot, unless they start with a space or a comma. NULL leaves the column out.
     */
    const char *phrase;
};

/* All but the cells is optional. */
struct board_row {
    struct board_cell *cells;
    int place;           /* from 1. If any row has one, places are drawn before the first column. */
    bool won;            /* for good, unlike a lead */
    const char *heading; /* of the rows from here on */
    const char *remark;  /* ends its line, to say what the phrases do not; a table leaves it out */
    const char *in_full; /* the command that shows more of it, for a web page to link to */
};

/* All but the arena and the title is optional. */
struct board {
    struct arena *arena; /* holds all that is added */
    const char *emoji;
    const char *title;    /* "Round 3 standings" */
    const char *subtitle; /* reads on from it: "after hole 2 of 3" */
    const char *if_empty; /* a sentence that stands in for rows */
    const char *note;     /* sentences that explain it */
    const char *earlier;  /* the command that goes on from its last row */
    int last_day;         /* of a Cup or a year */

    struct board_column columns[BOARD_COLUMNS_MAX];
    size_t column_count;
    struct board_row *rows;
    size_t row_count;

    size_t row_capacity;
    size_t cells_filled; /* of the last row */
};

void board_add_column(struct board *board, const char *heading, enum cell_kind kind,
                      const char *phrase);

/* Valid until the next is added. `place` is 0 for none. Its cells are empty until they are added.
 */
struct board_row *board_add_row(struct board *board, int place);

/* These fill the last row's next cell. They borrow their texts, and NULL leaves the cell empty. */
void board_add_text(struct board *board, const char *text);
void board_add_number(struct board *board, int number);
void board_add_hundredths(struct board *board, int hundredths); /* "3.67" */
void board_add_figure(struct board *board, double value, const char *text);
void board_add_hole(struct board *board, int score, bool missed, bool dropped);
void board_add_player(struct board *board, const char *user, const char *name);
void board_add_players(struct board *board, const struct board_player *players, size_t count,
                       size_t unnamed);

/* Text that lasts as long as the board. The second releases the buffer. */
#define board_printf(board, ...) arena_printf((board)->arena, __VA_ARGS__)
#define board_keep(board, text) buffer_keep(text, (board)->arena)

bool board_has_places(const struct board *board);

/* The last heading at or before that row, or NULL. */
const char *board_heading_over(const struct board *board, size_t index);

/* The first row that names this player, or `row_count`. */
size_t board_find_player(const struct board *board, const char *user);
