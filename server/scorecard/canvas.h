/* Text and shapes on a cairo surface, each placed by a box. */
#pragma once

#include <pango/pangocairo.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

struct canvas {
    cairo_t *cairo;
    PangoFontMap *fonts;
    PangoContext *text;
};

struct box {
    double x;
    double y;
    double width;
    double height;
};

struct lettering {
    const char *font; /* a pango description, such as "Sans Bold 20px" */
    uint32_t colour;  /* 0xRRGGBB, as everywhere here */
    PangoAlignment alignment;
};

/* Failures, in this and in any drawing, show in cairo_status(). */
struct canvas canvas_open(cairo_surface_t *surface);
void canvas_close(struct canvas *canvas);

/* The same for a whole picture, from its background to its file. */
struct canvas canvas_open_paper(int width, int height, uint32_t colour);
cairo_status_t canvas_close_as_png(struct canvas *canvas, FILE *output);

/* One line of plain text, centred from top to bottom. What is too long ends in an ellipsis. */
void canvas_write(const struct canvas *canvas, struct box box, struct lettering lettering,
                  const char *text);

/* Sets the colour of the cairo calls that follow. */
void canvas_ink(const struct canvas *canvas, uint32_t colour);
void canvas_fill(const struct canvas *canvas, struct box box, uint32_t colour);

/* Whether some installed font has each character. */
bool canvas_can_write(const struct canvas *canvas, const char *font, const char *text);

/* In pixels, on one line. */
int canvas_measure(const struct canvas *canvas, const char *font, const char *text);
