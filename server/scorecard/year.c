#include "server/scorecard/year.h"

#include "core/shares/share.h"
#include "server/scorecard/symbols.h"

/* In pixels. With twenty regulars it fills a sheet of A4 at 150 to the inch. */
enum {
    WIDTH = 1240,
    MARGIN = 48,
    BANNER_HEIGHT = 220,
    FLAG_SIZE = 140,
    HEADING_HEIGHT = 92,
    CHART_HEIGHT = 270,
    FIGURE_HEIGHT = 44,
    ROW_HEIGHT = 52,
    LABEL_WIDTH = 280,
    LABEL_WIDTH_MAX = 620,
    TILE_HEIGHT = 76,
    PADDING = 16,
};

enum {
    PAR_HUNDREDTHS = 100 * SCORE_PAR
};

static bool read_row(const json_t *object, struct year_row *row, GError **error)
{
    const json_t *heading = json_object_get(object, "heading");
    return (heading == NULL || input_name(heading, "heading", row->heading, error)) &&
           input_name(json_object_get(object, "label"), "label", row->label, error) &&
           input_name(json_object_get(object, "text"), "text", row->text, error);
}

bool year_picture_read(const json_t *object, struct year_picture *year, GError **error)
{
    const json_t *rows = json_object_get(object, "rows");
    if (json_array_size(rows) == 0 || json_array_size(rows) > YEAR_PICTURE_MAX_ROWS) {
        return input_refuse(error, "rows must be a list of 1 to %d", YEAR_PICTURE_MAX_ROWS);
    }
    year->row_count = (int)json_array_size(rows);
    for (int i = 0; i < year->row_count; i++) {
        if (!read_row(json_array_get(rows, (size_t)i), &year->rows[i], error)) {
            g_prefix_error(error, "rows[%d]: ", i);
            return false;
        }
    }
    for (size_t i = 0; i < YEAR_PICTURE_MONTHS; i++) {
        if (!input_number(json_array_get(json_object_get(object, "months"), i),
                          "each of twelve months", 0, 100 * SCORE_FAILED, &year->months[i],
                          error)) {
            return false;
        }
    }
    return input_name(json_object_get(object, "year"), "year", year->title, error) &&
           input_name(json_object_get(object, "of"), "of", year->subtitle, error);
}

static void draw_banner(const struct canvas *canvas, const struct year_picture *year)
{
    static const struct lettering TITLE = {SERIF "Bold 76px", COLOUR_PAPER, PANGO_ALIGN_LEFT};
    static const struct lettering SUBTITLE = {SANS "38px", COLOUR_MIST, PANGO_ALIGN_LEFT};
    double left = 2 * MARGIN + FLAG_SIZE;
    canvas_fill(canvas, (struct box){0, 0, WIDTH, BANNER_HEIGHT}, COLOUR_FOREST);
    canvas_fill(canvas, (struct box){0, BANNER_HEIGHT - 8, WIDTH, 8}, COLOUR_GOLD);
    symbol_flag(canvas, (struct box){MARGIN, 36, FLAG_SIZE, FLAG_SIZE});
    canvas_write(canvas, (struct box){left, 26, WIDTH - MARGIN - left, 104}, TITLE, year->title);
    canvas_write(canvas, (struct box){left, 126, WIDTH - MARGIN - left, 60}, SUBTITLE,
                 year->subtitle);
}

/* These take the top of their place, and return its bottom. */
static double draw_heading(const struct canvas *canvas, double top, const char *text)
{
    static const struct lettering HEADING = {SERIF "Bold 36px", COLOUR_FOREST, PANGO_ALIGN_LEFT};
    canvas_write(canvas, (struct box){MARGIN, top + 26, WIDTH - 2 * MARGIN, 60}, HEADING, text);
    canvas_fill(canvas, (struct box){MARGIN, top + HEADING_HEIGHT - 3, WIDTH - 2 * MARGIN, 3},
                COLOUR_GOLD);
    return top + HEADING_HEIGHT;
}

/* Bars rise from par for a month under it, and hang from it for one over. */
static double draw_months(const struct canvas *canvas, double top, const int *months)
{
    static const char NAMES[YEAR_PICTURE_MONTHS][4] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                       "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
    static const struct lettering FIGURE = {SANS "Bold 26px", COLOUR_INK, PANGO_ALIGN_CENTER};
    static const struct lettering NAME = {SANS "26px", COLOUR_FADED, PANGO_ALIGN_CENTER};
    int least = PAR_HUNDREDTHS - 10;
    int most = PAR_HUNDREDTHS + 10;
    for (size_t i = 0; i < YEAR_PICTURE_MONTHS; i++) {
        least = months[i] > 0 ? MIN(least, months[i]) : least;
        most = MAX(most, months[i]);
    }
    double scale = (CHART_HEIGHT - 3.0 * FIGURE_HEIGHT) / (most - least);
    double par = top + FIGURE_HEIGHT + (PAR_HUNDREDTHS - least) * scale;
    double width = (WIDTH - 2.0 * MARGIN) / (YEAR_PICTURE_MONTHS + 1);
    for (int i = 0; i < YEAR_PICTURE_MONTHS; i++) {
        struct box box = {MARGIN + (i + 1) * width, top + CHART_HEIGHT - FIGURE_HEIGHT, width,
                          FIGURE_HEIGHT};
        canvas_write(canvas, box, NAME, NAMES[i]);
        if (months[i] > 0) {
            double over = (months[i] - PAR_HUNDREDTHS) * scale;
            canvas_fill(canvas, (struct box){box.x + 14, par, width - 28, over},
                        over < 0 ? COLOUR_UNDER_PAR : COLOUR_OVER_PAR);
            box.y = par + over - (over > 0 ? 0 : FIGURE_HEIGHT);
            g_autofree char *figure = g_strdup_printf("%d.%02d", months[i] / 100, months[i] % 100);
            canvas_write(canvas, box, FIGURE, figure);
        }
    }
    canvas_write(canvas, (struct box){MARGIN, par - FIGURE_HEIGHT / 2.0, width, FIGURE_HEIGHT},
                 NAME, "Par 4");
    canvas_fill(canvas, (struct box){MARGIN + width, par - 1, YEAR_PICTURE_MONTHS * width, 2},
                COLOUR_INK);
    return top + CHART_HEIGHT;
}

static double draw_row(const struct canvas *canvas, double top, const struct year_row *row,
                       bool striped)
{
    static const struct lettering LABEL = {SANS "Bold 26px", COLOUR_INK, PANGO_ALIGN_LEFT};
    static const struct lettering TEXT = {SANS "26px", COLOUR_INK, PANGO_ALIGN_LEFT};
    struct box box = {MARGIN, top, WIDTH - 2 * MARGIN, ROW_HEIGHT};
    int wanted = canvas_measure(canvas, LABEL.font, row->label) + 2 * PADDING;
    int label = CLAMP(wanted, LABEL_WIDTH, LABEL_WIDTH_MAX);
    canvas_fill(canvas, box, striped ? COLOUR_STRIPE : COLOUR_PAPER);
    canvas_write(canvas, (struct box){MARGIN + PADDING, top, label - 1.5 * PADDING, ROW_HEIGHT},
                 LABEL, row->label);
    canvas_write(canvas, (struct box){MARGIN + label, top, box.width - label, ROW_HEIGHT}, TEXT,
                 row->text);
    return top + ROW_HEIGHT;
}

/* Two to a line. */
static void draw_tiles(const struct canvas *canvas, double top, const struct year_row *rows,
                       int count)
{
    static const struct lettering LABEL = {SERIF "Bold 26px", COLOUR_FOREST, PANGO_ALIGN_LEFT};
    static const struct lettering TEXT = {SANS "22px", COLOUR_INK, PANGO_ALIGN_LEFT};
    double width = (WIDTH - 2.0 * MARGIN - PADDING) / 2;
    for (int i = 0; i < count; i++) {
        int line = i / 2;
        struct box box = {MARGIN + (i % 2) * (width + PADDING), top + 8 + line * TILE_HEIGHT, width,
                          TILE_HEIGHT - 8};
        canvas_fill(canvas, box, COLOUR_STRIPE);
        canvas_fill(canvas, (struct box){box.x, box.y, 5, box.height}, COLOUR_GOLD);
        box = (struct box){box.x + PADDING, box.y + 2, width - 2 * PADDING, box.height / 2};
        canvas_write(canvas, box, LABEL, rows[i].label);
        box.y += box.height - 4;
        canvas_write(canvas, box, TEXT, rows[i].text);
    }
}

cairo_status_t year_picture_write(const struct year_picture *year, FILE *output)
{
    int facts = 0;
    while (facts < year->row_count && year->rows[facts].heading[0] == '\0') {
        facts++;
    }
    int tiles = year->row_count - facts;
    int height = BANNER_HEIGHT + HEADING_HEIGHT + CHART_HEIGHT + PADDING + facts * ROW_HEIGHT +
                 (tiles > 0 ? HEADING_HEIGHT + (tiles + 1) / 2 * TILE_HEIGHT : 0) + MARGIN;
    struct canvas canvas = canvas_open(WIDTH, height);
    draw_banner(&canvas, year);
    double top = draw_heading(&canvas, BANNER_HEIGHT, "Average score by month: up is better");
    top = draw_months(&canvas, top, year->months) + PADDING;
    for (int i = 0; i < facts; i++) {
        top = draw_row(&canvas, top, &year->rows[i], i % 2 == 0);
    }
    if (tiles > 0) {
        top = draw_heading(&canvas, top, year->rows[facts].heading);
        draw_tiles(&canvas, top, &year->rows[facts], tiles);
    }
    return canvas_close_as_png(&canvas, output);
}
