#include "server/scorecard/scripts.h"

#include "server/scorecard/canvas.h"
#include "server/scorecard/theme.h"

static const struct {
    const char *name;
    const char *sample;
} SCRIPTS[] = {
    {"Greek", "Ω"},       {"Cyrillic", "Ж"},    {"Armenian", "Ա"}, {"Georgian", "ა"},
    {"Hebrew", "\u05D0"}, {"Arabic", "\u0639"}, {"Ethiopic", "አ"}, {"Devanagari", "क"},
    {"Bengali", "ক"},     {"Tamil", "க"},       {"Telugu", "క"},   {"Thai", "ก"},
    {"Chinese", "王"},    {"Japanese", "あ"},   {"Korean", "김"},  {"emoji", "🏆"},
};

bool scripts_write_missing(FILE *out)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1);
    struct canvas canvas = canvas_open(surface);
    int missing = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++) {
        if (!canvas_can_write(&canvas, SANS, SCRIPTS[i].sample)) {
            fprintf(out, "%s%s", missing++ > 0 ? ", " : "", SCRIPTS[i].name);
        }
    }
    fputs(missing > 0 ? "\n" : "", out);
    bool has_latin = canvas_can_write(&canvas, SANS, "Par 4");
    canvas_close(&canvas);
    cairo_surface_destroy(surface);
    return has_latin;
}
