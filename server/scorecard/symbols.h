/* The card's symbols, each drawn in the middle of its box. They differ in shape as well as colour.
 */
#pragma once

#include "server/scorecard/canvas.h"

#include <stdbool.h>

enum {
    SYMBOL_SIZE = 52
};

/*
 * A golfer's notation: a circle for one under par and a square for one over, doubled for two or
 * more. An X is a solid square, and a missed hole a faded 7 in a dashed one. A hole in one is
 * a golden burst.
 */
void symbol_score(const struct canvas *canvas, struct box box, int score, bool missed);

/* A stroke through a score that has been drawn. */
void symbol_dropped(const struct canvas *canvas, struct box box);

void symbol_winner(const struct canvas *canvas, struct box box);

/* A flag on a green, filling the box. */
void symbol_flag(const struct canvas *canvas, struct box box);
