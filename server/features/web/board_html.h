/* Boards as HTML tables. */
#pragma once

#include "server/features/web/visit.h"

/* Which rows to draw. A wall also gets no links, no note, and only the latest holes. */
struct board_extract {
    size_t first;
    size_t count;
    bool for_wall;
};

void board_html_write(struct visit *visit, const struct board *board, struct board_extract extract);

/* The visit's part of the rows, with links to the other parts. */
void board_html_write_part(struct visit *visit, const struct board *board);

/* In a golfer's circle or square. */
void board_html_write_score(struct html *html, const struct board_cell *hole);
