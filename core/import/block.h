/* A run of rows under one row of headings. A sheet may have several, such as one for each round. */
#pragma once

#include "core/import/cell.h"
#include "core/import/table.h"

#define NO_ROW SIZE_MAX

struct block {
    size_t header; /* or NO_ROW */
    size_t first;
    size_t end;
    bool days_across;
    bool has_dated_score;    /* some row has a score and a day, or a share */
    bool of_points;          /* by its last title */
    enum game_naming naming; /* by its titles */
    const struct side_game *game;
};

/* The block that begins at row `start`, with its titles. It ends after `start`. */
struct block block_find(const struct table *table, size_t start);
