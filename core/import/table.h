/* Rows of cells, from whatever file. A zeroed table is empty. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/buffer.h"

enum {
    TABLE_COLUMNS_MAX = 16384, /* as in a spreadsheet */
    TABLE_CELLS_MAX = 40 * 1000 * 1000,
};

struct table {
    struct buffer text;  /* each cell's, with a terminator */
    struct buffer cells; /* of uint32_t: where its text starts, plus 1; or 0 */
    struct buffer rows;  /* of struct table_row */
    size_t row_count;
    size_t row_start; /* the first cell of the row that is being filled */
    bool overflowed;  /* a cell was past one of the limits, and is lost */
};

/* Sets a cell of the row that is being filled, less the blanks around it and any NUL. */
void table_put(struct table *table, size_t column, const char *text, size_t length);

/* `line` is how its owner would find that row. A row of empty cells is dropped. */
void table_end_row(struct table *table, uint32_t line);

/* For headings that are known only at the end. */
void table_move_last_row_to_top(struct table *table);

/* "" past the end of a row. */
const char *table_cell(const struct table *table, size_t row, size_t column);
size_t table_width(const struct table *table, size_t row);
uint32_t table_line(const struct table *table, size_t row);

void table_release(struct table *table);
