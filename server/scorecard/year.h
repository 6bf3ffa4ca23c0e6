/* A year in review, as the picture needs it. */
#pragma once

#include <stdio.h>

#include "server/scorecard/canvas.h"
#include "server/scorecard/input.h"

enum {
    YEAR_PICTURE_MONTHS = 12,
    YEAR_PICTURE_MAX_ROWS = 30,
};

struct year_row {
    char heading[INPUT_NAME_SIZE]; /* or empty; the first makes tiles of the rows from here on */
    char label[INPUT_NAME_SIZE];
    char text[INPUT_NAME_SIZE];
};

struct year_picture {
    char title[INPUT_NAME_SIZE];
    char subtitle[INPUT_NAME_SIZE];
    int months[YEAR_PICTURE_MONTHS]; /* average scores in hundredths; 0 for none */
    struct year_row rows[YEAR_PICTURE_MAX_ROWS];
    int row_count;
};

/*
 * Reads this, with twelve months. `heading` may be left out.
 *
 *     {"year": "2026 in review", "of": "Ada", "months": [0, 412, 398], "rows": [
 *       {"heading": "Wins", "label": "Won", "text": "12 rounds"}]}
 */
G_GNUC_WARN_UNUSED_RESULT
bool year_picture_read(const json_t *object, struct year_picture *year, GError **error);

/* Draws it as a PNG. */
cairo_status_t year_picture_write(const struct year_picture *year, FILE *output);
