/* A Cup's race as inline SVG. A line is known by its letter and dashes, besides its colour. */
#include "db/golf/cups.h"
#include "server/features/web/visit.h"

/* In the chart's own units. */
enum {
    WIDTH = 440,
    LEFT = 36,
    ROW = 30,
    MARK = 22,
    TICKS_MAX = 10,
};

struct race_plot {
    struct cup_race race;
    int rows; /* the last stands for every place from there down */
    int right;
};

static int x_of(const struct race_plot *plot, size_t round)
{
    return LEFT + (plot->right - LEFT) * (int)round / (int)(plot->race.round_count - 1);
}

static int y_of(const struct race_plot *plot, int place)
{
    return ROW * (place < plot->rows ? place : plot->rows) - ROW / 2;
}

/* How many of the lines before this one end in its place. Their marks stand side by side. */
static int tied_before(struct cup_table table, size_t index)
{
    return (int)index + 1 - table.lines[index].rank;
}

static void write_axes(struct html *html, const struct race_plot *plot, bool overflows)
{
    for (int place = 1; place <= plot->rows; place++) {
        html_add(html,
                 "<path class=\"rule\" d=\"M%d %dH%d\"/><text x=\"12\" y=\"%d\">%d%s</text>\n",
                 LEFT, y_of(plot, place), plot->right, y_of(plot, place), place,
                 overflows && place == plot->rows ? "+" : "");
    }
    size_t rounds = plot->race.round_count;
    for (size_t round = 0; round < rounds; round += (rounds + TICKS_MAX - 1) / TICKS_MAX) {
        html_add(html, "<text x=\"%d\" y=\"%d\">%d</text>", x_of(plot, round),
                 ROW * plot->rows + ROW / 2, (int)round + 1);
    }
}

static void write_line(struct html *html, const struct race_plot *plot, struct cup_table table,
                       size_t index)
{
    const int *places = &plot->race.places[index * plot->race.round_count];
    int end_x = plot->right + MARK * (1 + tied_before(table, index));
    int end_y = y_of(plot, table.lines[index].rank);
    html_add(html, "<g class=\"pen%d\"><polyline points=\"", (int)index);
    for (size_t round = 0; round < plot->race.round_count; round++) {
        if (places[round] > 0) {
            html_add(html, "%d,%d ", x_of(plot, round), y_of(plot, places[round]));
        }
    }
    html_add(
        html,
        "%d,%d\"/><circle cx=\"%d\" cy=\"%d\" r=\"10\"/><text x=\"%d\" y=\"%d\">%s</text></g>\n",
        end_x, end_y, end_x, end_y, end_x, end_y, (char[]){(char)('A' + index), '\0'});
}

void race_chart_write(struct visit *visit, int last_day)
{
    struct db *db = visit->game->db;
    struct cup_book book = {0};
    db_cups_read(db_cups_request(db, visit->link.channel, (struct period){last_day, last_day}),
                 &book);
    const struct cup *cup = book.cup_count > 0 ? &book.cups[book.cup_count - 1] : NULL;
    if (cup == NULL || cup->days.last != last_day || cup->round_count < 2 ||
        cup->entry_count == 0) {
        return;
    }
    struct cup_table table = cup_table(db_arena(db), cup, cup->round_count);
    struct race_plot plot = {.race = cup_race(db_arena(db), cup, table)};
    size_t shown = plot.race.player_count;
    int worst = 1;
    for (size_t i = 0; i < shown * cup->round_count; i++) {
        worst = plot.race.places[i] > worst ? plot.race.places[i] : worst;
    }
    plot.rows = worst <= (int)shown ? worst : (int)shown + 1;
    plot.right = WIDTH;
    for (size_t i = 0; i < shown; i++) {
        int right = WIDTH - MARK * (2 + tied_before(table, i));
        plot.right = right < plot.right ? right : plot.right;
    }
    struct html *html = &visit->html;
    html_add(html,
             "<section>\n<h2>The race <small>places after each round</small></h2>\n"
             "<div class=\"race\"><svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"A line for "
             "each of the first %d players, through their place after each of %d rounds.\">\n",
             WIDTH, ROW * (plot.rows + 1), (int)shown, (int)cup->round_count);
    write_axes(html, &plot, worst > plot.rows);
    for (size_t i = shown; i-- > 0;) {
        write_line(html, &plot, table, i);
    }
    html_add(html, "</svg>\n<ul>\n");
    for (size_t i = 0; i < shown; i++) {
        const struct cup_entry *entry = table.lines[i].entry;
        html_add(html, "<li class=\"pen%d\"><b>%s</b> <bdi>%s</bdi>\n", (int)i,
                 (char[]){(char)('A' + i), '\0'},
                 visit_name_of(visit, (struct board_player){entry->user, entry->name}));
    }
    html_add(html, "</ul></div>\n</section>\n");
}
