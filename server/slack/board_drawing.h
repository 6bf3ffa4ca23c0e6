/*
 * Boards in Slack. A table's rows are also written as lines, which notifications use, and which
 * stand in for it where it is too large, is not the message's first, or is refused.
 */
#pragma once

#include "core/base/board.h"
#include "server/slack/message.h"

enum {
    BOARD_TOP = 20,           /* rows in the channel; the rest go in the thread */
    BOARD_TOP_TIED = 25,      /* the same, to finish a tie */
    BOARD_HOLES_IN_TABLE = 5, /* the latest, so that it fits a phone */
};

/* Zeroed, it is for a post, which must be finished as pages. */
struct board_view {
    const char *reader; /* makes it private: one page, on which their own row always is */
    bool as_lines;      /* as it must be in a command's answer, where a refusal would be lost */
    size_t rows_max;    /* in private; 0 for as many as fit */
};

/* These draw all of it: title, rows and note. With no reader, an answer is a post. */
void board_answer(struct message *message, const struct board *board, const char *reader);
void board_draw(struct message *message, const struct board *board, struct board_view view);

/* Its parts, for a message with more between them. The second returns how many rows it listed. */
void board_draw_title(struct message *message, const struct board *board);
size_t board_draw_rows(struct message *message, const struct board *board, struct board_view view);

/* Whether a table would show all its columns. */
bool board_fits_table(const struct board *board);

/* Adds "1. alice · 12 points" to the line. End it in a plain style. */
void board_write_row(struct message *message, const struct board *board, size_t index);
