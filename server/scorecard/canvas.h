/* Text and shapes on a cairo surface, each placed by a box. */
#pragma once

#include <pango/pangocairo.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The cards' typefaces and colours. Other scripts fall back on whatever fonts are installed. */
#define SANS "Noto Sans,Sans "
#define SERIF "Noto Serif,Serif "

enum {
    COLOUR_PAPER = 0xFBF8EE,
    COLOUR_STRIPE = 0xF4F0E1,
    COLOUR_RULE = 0xD5CFB8,
    COLOUR_INK = 0x1E2A23,
    COLOUR_FADED = 0x6A6F66,
    COLOUR_FOREST = 0x14432E,
    COLOUR_FAIRWAY = 0x246B47,
    COLOUR_MIST = 0xDDE9D6,
    COLOUR_GOLD = 0xE3B23C,
    COLOUR_WINNER = 0xFCEFC0,
    COLOUR_UNDER_PAR = 0xC0302B,
    COLOUR_OVER_PAR = 0x27497A,
};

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

/* A blank sheet. Failures, in this and in any drawing, show when it is closed. */
struct canvas canvas_open(int width, int height);
cairo_status_t canvas_close_as_png(struct canvas *canvas, FILE *output);

/* One line of plain text, centred from top to bottom. What is too long ends in an ellipsis. */
void canvas_write(const struct canvas *canvas, struct box box, struct lettering lettering,
                  const char *text);

/* Sets the colour of the cairo calls that follow. */
void canvas_ink(const struct canvas *canvas, uint32_t colour);
void canvas_fill(const struct canvas *canvas, struct box box, uint32_t colour);

/* In pixels, on one line. */
int canvas_measure(const struct canvas *canvas, const char *font, const char *text);

/* Writes the common scripts that no font has, on one line, or nothing. False without even Latin. */
bool canvas_list_missing_scripts(FILE *output);
