/* The race as lines from place to place. Each has its own mark and dashes, besides its colour. */
#include "server/scorecard/race.h"

#include <math.h>

#include "core/golf/tally.h"
#include "server/scorecard/symbols.h"

/* In pixels. A phone shows the whole width. */
enum {
    WIDTH = 880,
    MARGIN = 28,
    BANNER_HEIGHT = 148,
    FLAG_SIZE = 92,
    ROW_HEIGHT = 76,
    AXIS_WIDTH = 56,
    AXIS_HEIGHT = 48,
    FOOT_HEIGHT = 52,
    PLOT_LEFT = MARGIN + AXIS_WIDTH + 20,
    PLOT_RIGHT_MIN = 380, /* long names narrow the plot so far, and then shrink */
    PLOT_RIGHT_MAX = 536,
    MARK_GAP = 52, /* from the plot to the mark beside a name */
    NAME_GAP = MARK_GAP + 28,
    NAME_RIGHT = WIDTH - MARGIN - 8,
    NAME_SIZE_MIN = 20,
    NAME_SIZE_MAX = 30,
    MARKS_MAX = 12, /* on a line */
    TIE_GAP = 9,
};

static const struct pen {
    uint32_t colour;
    int corners; /* of its mark */
    double turn;
    bool hollow;
    double dashes[2];
} PENS[RACE_MAX_PLAYERS] = {
    {COLOUR_FOREST, 24, 0, false, {0}}, {0x0072B2, 4, 0.125, false, {0}},
    {0xC24E00, 3, 0, false, {0}},       {0x9C4A86, 4, 0, false, {14, 9}},
    {0x00805E, 24, 0, true, {14, 9}},   {0x8A6A00, 3, 0.5, true, {14, 9}},
    {0x3B7FA8, 4, 0.125, true, {1, 8}}, {0x555555, 4, 0, true, {1, 8}},
};

struct chart {
    const struct race *race;
    const struct canvas *canvas;
    int plot_right;
    int rows;
    bool overflows; /* the last row stands for every place from there down */
};

static bool read_player(const json_t *object, int rounds, int place_above,
                        struct race_player *player, GError **error)
{
    const json_t *places = json_object_get(object, "places");
    if (json_array_size(places) != (size_t)rounds) {
        return input_refuse(error, "places must be as long as the first player's");
    }
    for (int i = 0; i < rounds; i++) {
        int least = i > 0 && player->places[i - 1] > 0;
        if (!input_number(json_array_get(places, (size_t)i), "each place",
                          i + 1 == rounds ? place_above : least, INPUT_LARGEST_COUNT,
                          &player->places[i], error)) {
            return false;
        }
    }
    return input_name(json_object_get(object, "name"), "name", player->name, error) &&
           input_number(json_object_get(object, "average"), "average", 0, INPUT_LARGEST_COUNT,
                        &player->average_hundredths, error);
}

bool race_read(const json_t *object, struct race *race, GError **error)
{
    const json_t *players = json_object_get(object, "players");
    const json_t *more = json_object_get(object, "more");
    size_t rounds = json_array_size(json_object_get(json_array_get(players, 0), "places"));
    if (rounds < 2 || rounds > RACE_MAX_ROUNDS) {
        return input_refuse(error, "players must be a list, each with 2 to %d places",
                            RACE_MAX_ROUNDS);
    }
    race->round_count = (int)rounds;
    race->player_count = (int)MIN(json_array_size(players), RACE_MAX_PLAYERS);
    race->more = 0;
    for (int i = 0; i < race->player_count; i++) {
        if (!read_player(json_array_get(players, (size_t)i), race->round_count,
                         i > 0 ? race->players[i - 1].places[rounds - 1] : 1, &race->players[i],
                         error)) {
            g_prefix_error(error, "players[%d]: ", i);
            return false;
        }
    }
    if (more != NULL && !input_number(more, "more", 0, INPUT_LARGEST_COUNT, &race->more, error)) {
        return false;
    }
    race->more += (int)json_array_size(players) - race->player_count;
    return input_name(json_object_get(object, "cup"), "cup", race->title, error);
}

static struct chart plan_chart(const struct race *race)
{
    int worst = 1;
    for (int i = 0; i < race->player_count; i++) {
        for (int round = 0; round < race->round_count; round++) {
            worst = MAX(worst, race->players[i].places[round]);
        }
    }
    int rows = MIN(worst, race->player_count + 1);
    return (struct chart){.race = race, .rows = rows, .overflows = worst > rows};
}

static int last_place(const struct race *race, int player)
{
    return race->players[player].places[race->round_count - 1];
}

static int count_finishers(const struct race *race, int place)
{
    int count = 0;
    for (int player = 0; player < race->player_count; player++) {
        count += last_place(race, player) == place;
    }
    return count;
}

/* A place's row is tall enough to name all who share it at the end, so their lines stay level. */
static struct box row_box(const struct chart *chart, int place, double left, double right)
{
    struct box box = {left, BANNER_HEIGHT + MARGIN, right - left, 0};
    for (int each = 1; each <= place; each++) {
        box.y += box.height;
        box.height = ROW_HEIGHT * MAX(1, count_finishers(chart->race, each));
    }
    return box;
}

static double middle_of(const struct chart *chart, int place)
{
    struct box row = row_box(chart, place, 0, 0);
    return row.y + row.height / 2;
}

static double label_top(const struct chart *chart, int player)
{
    int place = last_place(chart->race, player);
    double top = row_box(chart, place, 0, 0).y;
    for (int above = 0; above < player; above++) {
        top += last_place(chart->race, above) == place ? ROW_HEIGHT : 0;
    }
    return top;
}

static double x_of(const struct chart *chart, int round)
{
    return PLOT_LEFT +
           (double)(chart->plot_right - PLOT_LEFT) * round / (chart->race->round_count - 1);
}

static int row_of(const struct chart *chart, int player, int round)
{
    return MIN(chart->race->players[player].places[round], chart->rows);
}

/* Those who share a row are set a little apart, so that no line hides another. */
static double y_of(const struct chart *chart, int player, int round)
{
    int row = row_of(chart, player, round);
    int shift = 0;
    for (int other = 0; other < chart->race->player_count; other++) {
        if (row_of(chart, other, round) == row) {
            shift += (other < player) - (other > player);
        }
    }
    return middle_of(chart, row) + shift * TIE_GAP / 2.0;
}

/* Counted back from the last round, so that it is always among them. */
static bool is_marked(const struct chart *chart, int round)
{
    int count = chart->race->round_count;
    int most = (count < 100 ? MARKS_MAX : MARKS_MAX * 2 / 3) * (chart->plot_right - PLOT_LEFT) /
               (PLOT_RIGHT_MAX - PLOT_LEFT);
    return (count - 1 - round) % ((count + most - 1) / most) == 0;
}

static bool is_champion(const struct race *race, int player)
{
    return tally_rank_wins(last_place(race, player));
}

G_GNUC_PRINTF(4, 5)
static void write_text(const struct chart *chart, struct box box, struct lettering lettering,
                       const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    canvas_write(chart->canvas, box, lettering, text);
}

static void draw_frame(const struct chart *chart)
{
    static const struct lettering TITLE = {SERIF "Bold 44px", COLOUR_PAPER, PANGO_ALIGN_LEFT};
    static const struct lettering SUBTITLE = {SANS "26px", COLOUR_MIST, PANGO_ALIGN_LEFT};
    static const struct lettering PLACE = {SANS "Bold 28px", COLOUR_FADED, PANGO_ALIGN_CENTER};
    static const struct lettering ROUND = {SANS "24px", COLOUR_FADED, PANGO_ALIGN_CENTER};
    static const struct lettering NOTE = {SANS "24px", COLOUR_FADED, PANGO_ALIGN_LEFT};
    const struct race *race = chart->race;
    const struct canvas *canvas = chart->canvas;
    double left = 2 * MARGIN + FLAG_SIZE;
    canvas_fill(canvas, (struct box){0, 0, WIDTH, BANNER_HEIGHT}, COLOUR_FOREST);
    symbol_flag(canvas, (struct box){MARGIN, MARGIN, FLAG_SIZE, FLAG_SIZE});
    canvas_write(canvas, (struct box){left, 22, WIDTH - MARGIN - left, 64}, TITLE, race->title);
    canvas_write(canvas, (struct box){left, 86, WIDTH - MARGIN - left, 40}, SUBTITLE,
                 "The race: places after each round");
    for (int place = 1; place <= chart->rows; place++) {
        uint32_t stripe = place % 2 == 1 ? COLOUR_STRIPE : COLOUR_PAPER;
        canvas_fill(canvas, row_box(chart, place, MARGIN, WIDTH - MARGIN),
                    tally_rank_wins(place) ? COLOUR_WINNER : stripe);
        write_text(chart, row_box(chart, place, MARGIN, MARGIN + AXIS_WIDTH), PLACE, "%d%s", place,
                   place == chart->rows && chart->overflows ? "+" : "");
    }
    double top = row_box(chart, 1, 0, 0).y;
    double bottom = row_box(chart, chart->rows + 1, 0, 0).y;
    for (int round = 0; round < race->round_count; round++) {
        if (is_marked(chart, round)) {
            double x = x_of(chart, round);
            canvas_fill(canvas, (struct box){x - 0.5, top, 1, bottom - top}, COLOUR_RULE);
            write_text(chart, (struct box){x - 30, bottom, 60, AXIS_HEIGHT}, ROUND, "%d",
                       round + 1);
        }
    }
    struct box foot = {MARGIN, bottom + AXIS_HEIGHT, WIDTH - 2 * MARGIN, FOOT_HEIGHT};
    g_autofree char *field = g_strdup_printf(" The first %d of %d players.", race->player_count,
                                             race->player_count + race->more);
    write_text(chart, foot, NOTE, "%d rounds, ranked by points a round.%s", race->round_count,
               race->more > 0 ? field : "");
}

static void draw_mark(const struct canvas *canvas, const struct pen *pen, double x, double y,
                      double radius)
{
    radius *= pen->corners <= 4 ? 1.25 : 1;
    for (int corner = 0; corner < pen->corners; corner++) {
        double angle = 2 * G_PI * (pen->turn + (double)corner / pen->corners);
        cairo_line_to(canvas->cairo, x + radius * sin(angle), y - radius * cos(angle));
    }
    cairo_close_path(canvas->cairo);
    canvas_ink(canvas, pen->hollow ? COLOUR_PAPER : pen->colour);
    cairo_fill_preserve(canvas->cairo);
    canvas_ink(canvas, pen->colour);
    cairo_set_line_width(canvas->cairo, 3);
    cairo_stroke(canvas->cairo);
}

static void draw_line(const struct chart *chart, int player)
{
    const struct race *race = chart->race;
    const struct pen *pen = &PENS[player];
    cairo_t *cairo = chart->canvas->cairo;
    bool champion = is_champion(race, player);
    for (int round = 0; round < race->round_count; round++) {
        if (race->players[player].places[round] > 0) {
            cairo_line_to(cairo, x_of(chart, round), y_of(chart, player, round));
        }
    }
    bool tied = count_finishers(race, last_place(race, player)) > 1;
    cairo_rel_line_to(cairo, tied ? MARK_GAP / 2.0 : MARK_GAP, 0);
    /* The casing shows which line goes on where two cross. */
    canvas_ink(chart->canvas, champion ? COLOUR_GOLD : COLOUR_PAPER);
    cairo_set_line_width(cairo, champion ? 15 : 8);
    cairo_stroke_preserve(cairo);
    canvas_ink(chart->canvas, pen->colour);
    cairo_set_line_width(cairo, champion ? 7 : 4);
    cairo_set_dash(cairo, pen->dashes, pen->dashes[0] > 0 ? 2 : 0, 0);
    cairo_stroke(cairo);
    cairo_set_dash(cairo, NULL, 0, 0);
    for (int round = 0; round < race->round_count; round++) {
        if (race->players[player].places[round] > 0 && is_marked(chart, round)) {
            draw_mark(chart->canvas, pen, x_of(chart, round), y_of(chart, player, round), 7);
        }
    }
    draw_mark(chart->canvas, pen, chart->plot_right + MARK_GAP,
              label_top(chart, player) + ROW_HEIGHT / 2.0, 11);
}

/* Joins the lines of those who share a place to their names. */
static void draw_bracket(const struct chart *chart, int place)
{
    struct box row = row_box(chart, place, 0, 0);
    cairo_t *cairo = chart->canvas->cairo;
    cairo_move_to(cairo, chart->plot_right + MARK_GAP / 2.0 + 10, row.y + 12);
    cairo_rel_line_to(cairo, -8, 0);
    cairo_rel_line_to(cairo, 0, row.height - 24);
    cairo_rel_line_to(cairo, 8, 0);
    canvas_ink(chart->canvas, COLOUR_FADED);
    cairo_set_line_width(cairo, 3);
    cairo_stroke(cairo);
}

static char *font_of_name(const struct race *race, int player, int size)
{
    return g_strdup_printf(SANS "%s%dpx", is_champion(race, player) ? "Bold " : "", size);
}

static int width_of_name(const struct chart *chart, int player, int size)
{
    g_autofree char *font = font_of_name(chart->race, player, size);
    return canvas_measure(chart->canvas, font, chart->race->players[player].name);
}

static int find_plot_right(const struct chart *chart)
{
    int right = PLOT_RIGHT_MAX;
    for (int player = 0; player < chart->race->player_count; player++) {
        int room = NAME_RIGHT - NAME_GAP - width_of_name(chart, player, NAME_SIZE_MAX);
        right = MIN(right, room);
    }
    return MAX(right, PLOT_RIGHT_MIN);
}

static void draw_label(const struct chart *chart, int index)
{
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    const struct race_player *player = &chart->race->players[index];
    bool champion = is_champion(chart->race, index);
    int place = last_place(chart->race, index);
    g_autofree char *note =
        count_finishers(chart->race, place) > 1
            ? g_strdup_printf(" · tied for %d%s", place, ENDINGS[place <= 3 ? place : 0])
            : g_strdup("");
    int left = chart->plot_right + NAME_GAP;
    int size = NAME_SIZE_MAX;
    while (size > NAME_SIZE_MIN && width_of_name(chart, index, size) > NAME_RIGHT - left) {
        size -= 2;
    }
    g_autofree char *font = font_of_name(chart->race, index, size);
    struct lettering name = {font, COLOUR_INK, PANGO_ALIGN_LEFT};
    struct lettering figure = {SANS "23px", champion ? COLOUR_INK : COLOUR_FADED, PANGO_ALIGN_LEFT};
    double top = label_top(chart, index);
    canvas_write(chart->canvas, (struct box){left, top, NAME_RIGHT - left, 48}, name, player->name);
    write_text(chart, (struct box){left, top + 44, NAME_RIGHT - left, 28}, figure, "%d.%02d%s",
               player->average_hundredths / 100, player->average_hundredths % 100,
               champion ? " · Champion" : note);
}

cairo_status_t race_write(const struct race *race, FILE *output)
{
    struct chart chart = plan_chart(race);
    int height =
        (int)row_box(&chart, chart.rows + 1, 0, 0).y + AXIS_HEIGHT + FOOT_HEIGHT + MARGIN / 2;
    struct canvas canvas = canvas_open(WIDTH, height);
    chart.canvas = &canvas;
    chart.plot_right = find_plot_right(&chart);
    cairo_set_line_join(canvas.cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(canvas.cairo, CAIRO_LINE_CAP_ROUND);
    draw_frame(&chart);
    for (int player = race->player_count; player-- > 0;) {
        draw_line(&chart, player);
        draw_label(&chart, player);
    }
    for (int place = 1; place <= chart.rows; place++) {
        if (count_finishers(race, place) > 1) {
            draw_bracket(&chart, place);
        }
    }
    return canvas_close_as_png(&canvas, output);
}
