#include "server/scorecard/canvas.h"

struct canvas canvas_open(int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    struct canvas canvas = {.cairo = cairo_create(surface), .fonts = pango_cairo_font_map_new()};
    cairo_surface_destroy(surface);
    canvas.text = pango_font_map_create_context(canvas.fonts);

    /* The picture is scaled to screens we know nothing of, so no hinting and no subpixels. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    pango_cairo_context_set_font_options(canvas.text, options);
    cairo_font_options_destroy(options);
    canvas_fill(&canvas, (struct box){0, 0, width, height}, COLOUR_PAPER);
    return canvas;
}

static void close_canvas(struct canvas *canvas)
{
    g_object_unref(canvas->text);
    g_object_unref(canvas->fonts);
    cairo_destroy(canvas->cairo);
}

static PangoLayout *lay_out(const struct canvas *canvas, const char *font, const char *text)
{
    PangoLayout *layout = pango_layout_new(canvas->text);
    PangoFontDescription *description = pango_font_description_from_string(font);
    pango_layout_set_font_description(layout, description);
    pango_font_description_free(description);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

int canvas_measure(const struct canvas *canvas, const char *font, const char *text)
{
    g_autoptr(PangoLayout) layout = lay_out(canvas, font, text);
    int width = 0;
    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

void canvas_write(const struct canvas *canvas, struct box box, struct lettering lettering,
                  const char *text)
{
    static const double share_of_slack[] = {
        [PANGO_ALIGN_LEFT] = 0, [PANGO_ALIGN_CENTER] = 0.5, [PANGO_ALIGN_RIGHT] = 1};
    static const double half_capital_height = 0.36; /* in ems */

    PangoLayout *layout = lay_out(canvas, lettering.font, text);
    pango_layout_set_width(layout, pango_units_from_double(box.width));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);

    /* Placed here, not by pango: right-to-left names line up with the rest, on one baseline. */
    PangoLayoutLine *line = pango_layout_get_line_readonly(layout, 0);
    PangoRectangle extent;
    pango_layout_line_get_pixel_extents(line, NULL, &extent);
    double em = pango_units_to_double(
        pango_font_description_get_size(pango_layout_get_font_description(layout)));

    cairo_save(canvas->cairo);
    /* Stacked accents must not reach other rows; a letter may overhang a little at the sides. */
    cairo_rectangle(canvas->cairo, box.x - em / 4, box.y, box.width + em / 2, box.height);
    cairo_clip(canvas->cairo);
    cairo_move_to(canvas->cairo,
                  box.x + (box.width - extent.width) * share_of_slack[lettering.alignment],
                  box.y + box.height / 2 + em * half_capital_height);
    canvas_ink(canvas, lettering.colour);
    pango_cairo_show_layout_line(canvas->cairo, line);
    cairo_new_path(canvas->cairo);
    cairo_restore(canvas->cairo);
    g_object_unref(layout);
}

void canvas_ink(const struct canvas *canvas, uint32_t colour)
{
    cairo_set_source_rgb(canvas->cairo, (colour >> 16 & 0xFF) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                         (colour & 0xFF) / 255.0);
}

void canvas_fill(const struct canvas *canvas, struct box box, uint32_t colour)
{
    canvas_ink(canvas, colour);
    cairo_rectangle(canvas->cairo, box.x, box.y, box.width, box.height);
    cairo_fill(canvas->cairo);
}

static cairo_status_t write_bytes(void *output, const unsigned char *bytes, unsigned int length)
{
    return fwrite(bytes, 1, length, output) == length ? CAIRO_STATUS_SUCCESS
                                                      : CAIRO_STATUS_WRITE_ERROR;
}

cairo_status_t canvas_close_as_png(struct canvas *canvas, FILE *output)
{
    cairo_status_t status = cairo_status(canvas->cairo);
    cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(canvas->cairo));
    close_canvas(canvas);
    if (status == CAIRO_STATUS_SUCCESS) {
        status = cairo_surface_write_to_png_stream(surface, write_bytes, output);
    }
    cairo_surface_destroy(surface);
    return status == CAIRO_STATUS_SUCCESS && fflush(output) != 0 ? CAIRO_STATUS_WRITE_ERROR
                                                                 : status;
}

static const struct {
    const char *name;
    const char *sample;
} SCRIPTS[] = {
    {"Greek", "Ω"},       {"Cyrillic", "Ж"},    {"Armenian", "Ա"}, {"Georgian", "ა"},
    {"Hebrew", "\u05D0"}, {"Arabic", "\u0639"}, {"Ethiopic", "አ"}, {"Devanagari", "क"},
    {"Bengali", "ক"},     {"Tamil", "க"},       {"Telugu", "క"},   {"Thai", "ก"},
    {"Chinese", "王"},    {"Japanese", "あ"},   {"Korean", "김"},  {"emoji", "🏆"},
};

/* Whether some installed font has each character. */
static bool can_write(const struct canvas *canvas, const char *text)
{
    g_autoptr(PangoLayout) layout = lay_out(canvas, SANS, text);
    return pango_layout_get_unknown_glyphs_count(layout) == 0;
}

bool canvas_list_missing_scripts(FILE *output)
{
    struct canvas canvas = canvas_open(1, 1);
    int missing = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++) {
        if (!can_write(&canvas, SCRIPTS[i].sample)) {
            fprintf(output, "%s%s", missing++ > 0 ? ", " : "", SCRIPTS[i].name);
        }
    }
    fputs(missing > 0 ? "\n" : "", output);
    bool has_latin = can_write(&canvas, "Par 4");
    close_canvas(&canvas);
    return has_latin;
}
