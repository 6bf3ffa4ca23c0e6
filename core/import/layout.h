/* What each column of a block holds, as its heading and its values together show. */
#pragma once

#include "core/import/block.h"
#include "core/import/census.h"
#include "core/import/findings.h"
#include "core/import/role.h"

struct sheet_column {
    size_t index;
    const char *title; /* "" if it has none */
    struct heading heading;
    bool names_game;
    const struct side_game *game;
    struct census census;
    enum use use;
};

struct sheet_layout {
    const struct table *table;
    struct block block;
    const struct side_game *game; /* of the scores whose row and column name none */
    enum shape shape;
    struct sheet_column *columns;
    size_t width;
    const struct sheet_column *of[USE_COUNT]; /* a column with that use, or NULL */
    bool merged_days;                         /* a row with no day has that of the row above */

    enum trouble trouble;
    const char *subject;
    bool unlike_wordle; /* and nothing in the table says which game it is */
};

/* `layout` has its table, block and game, and is otherwise zeroed. The caller frees `columns`. */
void layout_recognise(struct sheet_layout *layout);

/* The cell of the column with that use, or "". */
const char *layout_text(const struct sheet_layout *layout, size_t row, enum use use);
