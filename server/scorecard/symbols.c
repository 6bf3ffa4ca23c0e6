#include "server/scorecard/symbols.h"

#include "core/shares/share.h"

#include <stdlib.h>

enum {
    OUTER_RADIUS = SYMBOL_SIZE / 2 - 1,
    SINGLE_RADIUS = OUTER_RADIUS - 2,
    INNER_RADIUS = OUTER_RADIUS - 5,
    BURST_RADIUS = OUTER_RADIUS + 4,
    BURST_POINTS = 12,
};

/* Adds a circle or a square around the origin. A square looks larger, so it is drawn smaller. */
static void add_ring(cairo_t *cairo, bool round, double radius)
{
    if (round) {
        cairo_new_sub_path(cairo);
        cairo_arc(cairo, 0, 0, radius, 0, 2 * G_PI);
    } else {
        double half = radius - 2;
        cairo_rectangle(cairo, -half, -half, 2 * half, 2 * half);
    }
}

/* Adds a star around the origin. */
static void add_star(cairo_t *cairo, int points, double tip_radius, double notch_radius)
{
    for (int corner = 0; corner < 2 * points; corner++) {
        cairo_line_to(cairo, 0, corner % 2 == 0 ? -tip_radius : -notch_radius);
        cairo_rotate(cairo, G_PI / points);
    }
    cairo_close_path(cairo);
}

/* Returns the colour for the figure inside. */
static uint32_t draw_rings(const struct canvas *canvas, int score, bool missed)
{
    static const double dashes[] = {6, 4.5};
    cairo_t *cairo = canvas->cairo;
    bool under = score < SCORE_PAR;
    uint32_t colour = under ? COLOUR_UNDER_PAR : COLOUR_OVER_PAR;
    if (score == SCORE_PAR) {
        return COLOUR_INK;
    }
    if (score == 1) {
        cairo_new_path(cairo);
        add_star(cairo, BURST_POINTS, BURST_RADIUS, INNER_RADIUS);
        canvas_ink(canvas, COLOUR_GOLD);
        cairo_fill_preserve(cairo);
        canvas_ink(canvas, colour);
        cairo_stroke(cairo);
        return COLOUR_INK;
    }
    if (missed) {
        colour = COLOUR_FADED;
        cairo_set_dash(cairo, dashes, G_N_ELEMENTS(dashes), dashes[0] / 2);
    }
    canvas_ink(canvas, colour);
    if (missed || abs(score - SCORE_PAR) == 1) {
        add_ring(cairo, under, SINGLE_RADIUS);
        cairo_stroke(cairo);
        return colour;
    }
    add_ring(cairo, under, OUTER_RADIUS);
    add_ring(cairo, under, INNER_RADIUS);
    cairo_stroke(cairo);
    if (score == SCORE_FAILED) {
        add_ring(cairo, under, INNER_RADIUS);
        cairo_fill(cairo);
        return COLOUR_PAPER;
    }
    return colour;
}

void symbol_score(const struct canvas *canvas, struct box box, int score, bool missed)
{
    cairo_save(canvas->cairo);
    cairo_translate(canvas->cairo, box.x + box.width / 2, box.y + box.height / 2);
    cairo_set_line_width(canvas->cairo, 2);
    uint32_t colour = draw_rings(canvas, score, missed);
    cairo_restore(canvas->cairo);

    char figure[] = {(char)(score == SCORE_FAILED && !missed ? 'X' : '0' + score), '\0'};
    const char *font = missed ? SANS "27px" : SANS "Bold 27px";
    canvas_write(canvas, box, (struct lettering){font, colour, PANGO_ALIGN_CENTER}, figure);
}

void symbol_dropped(const struct canvas *canvas, struct box box)
{
    double reach = SYMBOL_SIZE / 2.0 + 2;
    cairo_new_path(canvas->cairo);
    cairo_move_to(canvas->cairo, box.x + box.width / 2 - reach, box.y + box.height / 2 + reach);
    cairo_rel_line_to(canvas->cairo, 2 * reach, -2 * reach);
    canvas_ink(canvas, COLOUR_INK);
    cairo_set_line_width(canvas->cairo, 3);
    cairo_stroke(canvas->cairo);
}

void symbol_winner(const struct canvas *canvas, struct box box)
{
    enum {
        POINTS = 5,
        MEDAL_RADIUS = 21,
        TIP_RADIUS = 15,
        NOTCH_RADIUS = 6
    };
    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, box.x + box.width / 2, box.y + box.height / 2);
    canvas_ink(canvas, COLOUR_GOLD);
    add_ring(cairo, true, MEDAL_RADIUS);
    cairo_fill(cairo);
    add_star(cairo, POINTS, TIP_RADIUS, NOTCH_RADIUS);
    canvas_ink(canvas, COLOUR_FOREST);
    cairo_fill(cairo);
    cairo_restore(cairo);
}

void symbol_flag(const struct canvas *canvas, struct box box)
{
    /* Drawn in a square of 100 by 100. */
    cairo_t *cairo = canvas->cairo;
    cairo_save(cairo);
    cairo_translate(cairo, box.x, box.y);
    cairo_scale(cairo, box.width / 100, box.height / 100);

    cairo_save(cairo);
    cairo_translate(cairo, 48, 86);
    cairo_scale(cairo, 1, 0.3);
    canvas_ink(canvas, COLOUR_FAIRWAY);
    add_ring(cairo, true, 48);
    cairo_fill(cairo);
    cairo_translate(cairo, -8, 0);
    canvas_ink(canvas, COLOUR_INK);
    add_ring(cairo, true, 12);
    cairo_fill(cairo);
    cairo_restore(cairo);

    canvas_ink(canvas, COLOUR_GOLD);
    cairo_move_to(cairo, 42, 2);
    cairo_line_to(cairo, 88, 19);
    cairo_line_to(cairo, 42, 36);
    cairo_fill(cairo);

    canvas_ink(canvas, COLOUR_PAPER);
    cairo_rectangle(cairo, 38, 0, 4, 87);
    cairo_translate(cairo, 70, 83);
    add_ring(cairo, true, 5);
    cairo_fill(cairo);
    cairo_restore(cairo);
}
