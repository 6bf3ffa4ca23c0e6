/* Finds a header's grid among the chat and the other games that follow it. */
#pragma once

#include <stddef.h>

#include "core/shares/share.h"
#include "core/text/lexer.h"

enum share_grid {
    GRID_ABSENT,
    GRID_AGREES,
    GRID_CONTRADICTS
};

/*
 * Compares the grid with the share's score, and gives the share a grid that agrees. `body` is on
 * the token after the header, and only tokens that end by offset `end` are read.
 */
enum share_grid share_grid_check(const struct lexer *body, size_t end, struct share *share);
