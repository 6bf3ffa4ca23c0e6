/* Lays a scorecard out and draws it. */
#include "server/scorecard/scorecard.h"

#include "core/golf/tally.h"
#include "core/shares/share.h"
#include "server/scorecard/symbols.h"

/* In pixels. A phone shows the whole width, so the card is kept narrow for its lettering. */
enum {
    MARGIN = 28,
    GAP = 12,
    LEAST_TABLE_WIDTH = 824,
    BANNER_HEIGHT = 148,
    FLAG_SIZE = 92,
    HOLE_ROW_HEIGHT = 52,
    DATE_ROW_HEIGHT = 64,
    PAR_ROW_HEIGHT = 44,
    HEAD_HEIGHT = HOLE_ROW_HEIGHT + DATE_ROW_HEIGHT + PAR_ROW_HEIGHT,
    ROW_HEIGHT = 68,
    LEGEND_HEIGHT = 116,
    RANK_WIDTH = 72,
    LEAST_NAME_WIDTH = 290,
    WIDE_HOLE_WIDTH = 84,
    NARROW_HOLE_WIDTH = 64,
    MOST_WIDE_HOLES = 4,
    MOST_COLUMNS = 9,
    SUM_WIDTH = 100,
    ACE_WORDS_WIDTH = 380,
    MOST_ACES = 5, /* with a ribbon */
    TEXT_SIZE = 96,
};

/* Where the columns are, and which holes the table being drawn has in them. */
struct layout {
    const struct scorecard *card;
    const struct canvas *canvas;
    int columns;
    int first_hole;
    int end_hole;
    int table_width;
    int name_width;
    int hole_width;
    int width;
    int height;
    int aces;
};

static int count_aces(const struct scorecard *card)
{
    int aces = 0;
    for (int i = 0; i < card->player_count; i++) {
        for (int hole = 0; hole < card->hole_count; hole++) {
            aces += card->players[i].scores[hole] == 1;
        }
    }
    return MIN(aces, MOST_ACES);
}

/* A long round is folded into two tables, like a front and a back nine. */
static struct layout plan_layout(const struct scorecard *card)
{
    int tables = card->hole_count > MOST_COLUMNS ? 2 : 1;
    struct layout layout = {.card = card, .columns = (card->hole_count + tables - 1) / tables};
    layout.hole_width = layout.columns <= MOST_WIDE_HOLES ? WIDE_HOLE_WIDTH : NARROW_HOLE_WIDTH;
    int figures = RANK_WIDTH + layout.columns * layout.hole_width + 2 * SUM_WIDTH;
    layout.table_width = MAX(figures + LEAST_NAME_WIDTH, LEAST_TABLE_WIDTH);
    layout.name_width = layout.table_width - figures;
    layout.width = layout.table_width + 2 * MARGIN;
    layout.aces = count_aces(card);
    layout.height = BANNER_HEIGHT + layout.aces * (GAP + ROW_HEIGHT) +
                    tables * (MARGIN + HEAD_HEIGHT + card->player_count * ROW_HEIGHT) +
                    (card->more > 0 ? ROW_HEIGHT : 0) + LEGEND_HEIGHT + MARGIN;
    return layout;
}

static bool is_last_table(const struct layout *layout)
{
    return layout->end_hole == layout->card->hole_count;
}

static struct box name_cell(const struct layout *layout, struct box row)
{
    return (struct box){row.x + RANK_WIDTH, row.y, layout->name_width - GAP, row.height};
}

static struct box hole_cell(const struct layout *layout, struct box row, int hole)
{
    return (struct box){row.x + RANK_WIDTH + layout->name_width +
                            (hole - layout->first_hole) * layout->hole_width,
                        row.y, layout->hole_width, row.height};
}

static struct box to_par_cell(struct box row)
{
    return (struct box){row.x + row.width - SUM_WIDTH, row.y, SUM_WIDTH, row.height};
}

static struct box total_cell(struct box row)
{
    return (struct box){row.x + row.width - 2 * SUM_WIDTH, row.y, SUM_WIDTH, row.height};
}

/* Paints the row below `row`, and returns it. */
static struct box next_row(const struct layout *layout, struct box row, int height, uint32_t colour)
{
    row.y += row.height;
    row.height = height;
    canvas_fill(layout->canvas, row, colour);
    return row;
}

static void write_centred(const struct layout *layout, struct box box, const char *font,
                          uint32_t colour, const char *text)
{
    canvas_write(layout->canvas, box, (struct lettering){font, colour, PANGO_ALIGN_CENTER}, text);
}

static void write_left(const struct layout *layout, struct box box, const char *font,
                       uint32_t colour, const char *text)
{
    canvas_write(layout->canvas, box, (struct lettering){font, colour, PANGO_ALIGN_LEFT}, text);
}

struct text {
    char characters[TEXT_SIZE];
};

G_GNUC_PRINTF(1, 2)
static struct text text_of(const char *format, ...)
{
    struct text text;
    va_list arguments;
    va_start(arguments, format);
    g_vsnprintf(text.characters, sizeof text.characters, format, arguments);
    va_end(arguments);
    return text;
}

/* `format` is strftime's. The program sets no locale, so the names are English. */
static struct text date_of(int puzzle, const char *format)
{
    GDate date = {0};
    g_date_set_dmy(&date, 19, G_DATE_JUNE, 2021);
    g_date_add_days(&date, (guint)puzzle);
    struct text text = {{0}};
    g_date_strftime(text.characters, sizeof text.characters, format, &date);
    return text;
}

static struct text dates_of_round(const struct scorecard *card)
{
    int first = card->puzzles[0];
    struct text last = date_of(card->puzzles[card->hole_count - 1], "%-d %b %Y");
    if (card->hole_count == 1) {
        return last;
    }
    bool one_year = g_str_has_suffix(last.characters, date_of(first, "%Y").characters);
    return text_of("%s – %s", date_of(first, one_year ? "%-d %b" : "%-d %b %Y").characters,
                   last.characters);
}

/* Every card of a round drops as many. */
static int count_dropped(const struct scorecard *card)
{
    int dropped = 0;
    for (int hole = 0; hole < card->hole_count; hole++) {
        dropped += card->players[0].dropped[hole];
    }
    return dropped;
}

/* A front nine's sum is the plain one. */
static int holes_summed(const struct layout *layout)
{
    return layout->end_hole - (is_last_table(layout) ? count_dropped(layout->card) : 0);
}

static struct text subtitle_of(const struct scorecard *card)
{
    int dropped = count_dropped(card);
    if (dropped > 0) {
        return text_of("Worst %d dropped%s", dropped, card->countback ? " · countback" : "");
    }
    return text_of(card->countback ? "Ties on countback" : "Final scorecard");
}

static void draw_banner(const struct layout *layout)
{
    enum {
        TRIM_HEIGHT = 6,
        TITLE_HEIGHT = 64,
        SUBTITLE_HEIGHT = 36,
        TOP = 22
    };
    const struct canvas *canvas = layout->canvas;
    canvas_fill(canvas, (struct box){0, 0, layout->width, BANNER_HEIGHT}, COLOUR_FOREST);
    canvas_fill(canvas, (struct box){0, BANNER_HEIGHT - TRIM_HEIGHT, layout->width, TRIM_HEIGHT},
                COLOUR_GOLD);
    symbol_flag(canvas, (struct box){MARGIN, TOP + 2, FLAG_SIZE, FLAG_SIZE});

    int indent = FLAG_SIZE + GAP;
    struct box title = {MARGIN + indent, TOP, layout->table_width - indent, TITLE_HEIGHT};
    write_left(layout, title, SERIF "Bold 48px", COLOUR_PAPER, "Wordle Golf");
    canvas_write(canvas, title,
                 (struct lettering){SERIF "Bold 42px", COLOUR_GOLD, PANGO_ALIGN_RIGHT},
                 text_of("Round %d", layout->card->round).characters);

    struct box subtitle = {title.x, title.y + title.height, title.width, SUBTITLE_HEIGHT};
    write_left(layout, subtitle, SANS "24px", COLOUR_MIST, subtitle_of(layout->card).characters);
    canvas_write(canvas, subtitle, (struct lettering){SANS "24px", COLOUR_MIST, PANGO_ALIGN_RIGHT},
                 dates_of_round(layout->card).characters);
}

static void draw_hole_row(const struct layout *layout, struct box row)
{
    static const char font[] = SANS "Bold 22px";
    write_left(layout, name_cell(layout, row), font, COLOUR_PAPER, "Hole");
    for (int hole = layout->first_hole; hole < layout->end_hole; hole++) {
        write_centred(layout, hole_cell(layout, row, hole), SANS "Bold 27px", COLOUR_PAPER,
                      text_of("%d", hole + 1).characters);
    }
    write_centred(layout, total_cell(row), font, COLOUR_PAPER,
                  is_last_table(layout) ? "Total"
                                        : text_of("After %d", layout->end_hole).characters);
    write_centred(layout, to_par_cell(row), font, COLOUR_PAPER, "To par");
}

static void draw_date_row(const struct layout *layout, struct box row)
{
    const char *font = layout->hole_width == WIDE_HOLE_WIDTH ? SANS "20px" : SANS "16px";
    write_left(layout, name_cell(layout, row), SANS "22px", COLOUR_FADED, "Date");
    for (int hole = layout->first_hole; hole < layout->end_hole; hole++) {
        int puzzle = layout->card->puzzles[hole];
        struct box line = hole_cell(layout, row, hole);
        line.height = (row.height - GAP) / 2;
        line.y += GAP / 2.0;
        write_centred(layout, line, font, COLOUR_FADED, date_of(puzzle, "%a").characters);
        line.y += line.height;
        write_centred(layout, line, font, COLOUR_INK, date_of(puzzle, "%-d %b").characters);
    }
}

static void draw_par_row(const struct layout *layout, struct box row)
{
    static const char font[] = SANS "Bold 22px";
    write_left(layout, name_cell(layout, row), font, COLOUR_FOREST, "Par");
    for (int hole = layout->first_hole; hole < layout->end_hole; hole++) {
        write_centred(layout, hole_cell(layout, row, hole), font, COLOUR_FOREST,
                      text_of("%d", SCORE_PAR).characters);
    }
    write_centred(layout, total_cell(row), font, COLOUR_FOREST,
                  text_of("%d", SCORE_PAR * holes_summed(layout)).characters);
}

static void draw_to_par(const struct layout *layout, struct box cell, int total)
{
    static const char font[] = SANS "27px";
    int to_par = total - SCORE_PAR * holes_summed(layout);
    if (to_par < 0) {
        write_centred(layout, cell, font, COLOUR_UNDER_PAR, text_of("−%d", -to_par).characters);
    } else if (to_par > 0) {
        write_centred(layout, cell, font, COLOUR_OVER_PAR, text_of("+%d", to_par).characters);
    } else {
        write_centred(layout, cell, font, COLOUR_INK, "Even");
    }
}

static void draw_player(const struct layout *layout, struct box row,
                        const struct scorecard_player *player)
{
    struct box rank = {row.x, row.y, RANK_WIDTH, row.height};
    bool won = tally_rank_wins(player->rank);
    if (won) {
        canvas_fill(layout->canvas, row, COLOUR_WINNER);
        symbol_winner(layout->canvas, rank);
    } else {
        write_centred(layout, rank, SANS "25px", COLOUR_FADED,
                      text_of("%d", player->rank).characters);
    }
    write_left(layout, name_cell(layout, row), won ? SANS "Bold 28px" : SANS "28px", COLOUR_INK,
               player->name);
    for (int hole = layout->first_hole; hole < layout->end_hole; hole++) {
        symbol_score(layout->canvas, hole_cell(layout, row, hole), player->scores[hole],
                     player->missed[hole]);
        if (player->dropped[hole]) {
            symbol_dropped(layout->canvas, hole_cell(layout, row, hole));
        }
    }
    int total = 0;
    for (int hole = 0; hole < layout->end_hole; hole++) {
        total += player->dropped[hole] && is_last_table(layout) ? 0 : player->scores[hole];
    }
    write_centred(layout, total_cell(row), is_last_table(layout) ? SANS "Bold 32px" : SANS "27px",
                  COLOUR_INK, text_of("%d", total).characters);
    draw_to_par(layout, to_par_cell(row), total);
    canvas_fill(layout->canvas, (struct box){row.x, row.y, row.width, 1}, COLOUR_RULE);
}

/* A heavier rule sets the holes off from the names and the sums. */
static void draw_column_rules(const struct layout *layout, struct box rows)
{
    for (int column = 0; column <= layout->columns; column++) {
        bool heavy = column == 0 || column == layout->columns;
        struct box rule = hole_cell(layout, rows, layout->first_hole + column);
        rule.width = heavy ? 2 : 1;
        canvas_fill(layout->canvas, rule, heavy ? COLOUR_FAIRWAY : COLOUR_RULE);
    }
    struct box rule = to_par_cell(rows);
    rule.width = 1;
    canvas_fill(layout->canvas, rule, COLOUR_RULE);
}

/* Returns where it ends. */
static double draw_table(const struct layout *layout, double top)
{
    const struct scorecard *card = layout->card;
    struct box row = {MARGIN, top, layout->table_width, 0};
    row = next_row(layout, row, HOLE_ROW_HEIGHT, COLOUR_FAIRWAY);
    draw_hole_row(layout, row);
    row = next_row(layout, row, DATE_ROW_HEIGHT, COLOUR_PAPER);
    draw_date_row(layout, row);
    row = next_row(layout, row, PAR_ROW_HEIGHT, COLOUR_MIST);
    draw_par_row(layout, row);
    for (int i = 0; i < card->player_count; i++) {
        row = next_row(layout, row, ROW_HEIGHT, i % 2 == 0 ? COLOUR_PAPER : COLOUR_STRIPE);
        draw_player(layout, row, &card->players[i]);
    }
    double ruled = top + HOLE_ROW_HEIGHT;
    draw_column_rules(layout, (struct box){row.x, ruled, row.width, row.y + row.height - ruled});
    if (card->more > 0 && is_last_table(layout)) {
        row = next_row(layout, row, ROW_HEIGHT, COLOUR_MIST);
        write_centred(layout, row, SERIF "Italic 26px", COLOUR_FOREST,
                      card->player_count > 0 ? text_of("and %d more", card->more).characters
                                             : "Too many share the win to list them here");
    }
    canvas_ink(layout->canvas, COLOUR_FAIRWAY);
    cairo_set_line_width(layout->canvas->cairo, 2);
    cairo_rectangle(layout->canvas->cairo, row.x, top, row.width, row.y + row.height - top);
    cairo_stroke(layout->canvas->cairo);
    return row.y + row.height;
}

/* A ribbon for each hole in one. Returns where they end. */
static double draw_aces(const struct layout *layout, double top)
{
    const struct scorecard *card = layout->card;
    struct box row = {MARGIN, top, layout->table_width, 0};
    int drawn = 0;
    for (int hole = 0; hole < card->hole_count; hole++) {
        for (int i = 0; i < card->player_count && drawn < layout->aces; i++) {
            if (card->players[i].scores[hole] != 1) {
                continue;
            }
            drawn++;
            row.y += GAP;
            row = next_row(layout, row, ROW_HEIGHT, COLOUR_FOREST);
            symbol_score(layout->canvas, (struct box){row.x, row.y, RANK_WIDTH, row.height}, 1,
                         false);
            struct box words = {row.x + RANK_WIDTH, row.y, ACE_WORDS_WIDTH, row.height};
            write_left(layout, words, SERIF "Bold 28px", COLOUR_GOLD,
                       text_of("Hole in one on hole %d!", hole + 1).characters);
            words.x += words.width;
            words.width = row.width - RANK_WIDTH - ACE_WORDS_WIDTH - MARGIN;
            canvas_write(layout->canvas, words,
                         (struct lettering){SANS "Bold 28px", COLOUR_PAPER, PANGO_ALIGN_RIGHT},
                         card->players[i].name);
        }
    }
    return row.y + row.height;
}

static void draw_legend(const struct layout *layout, double top)
{
    enum {
        ENTRY_WIDTH = 104,
        LABEL_HEIGHT = 36
    };
    static const struct {
        const char *label;
        int score;
        bool missed;
    } entries[] = {
        {"Eagle", 2, false},
        {"Birdie", 3, false},
        {"Par", 4, false},
        {"Bogey", 5, false},
        {"Double", 6, false},
        {"Failed: 7", SCORE_FAILED, false},
        {"Missed: 7", SCORE_FAILED, true},
    };
    int count = (int)G_N_ELEMENTS(entries) + 1; /* and the winner's medal */
    int left = (layout->width - ENTRY_WIDTH * count) / 2;
    struct box mark = {left, top + MARGIN, ENTRY_WIDTH, SYMBOL_SIZE};
    struct box label = {left, mark.y + SYMBOL_SIZE, ENTRY_WIDTH, LABEL_HEIGHT};

    symbol_winner(layout->canvas, mark);
    write_centred(layout, label, SANS "20px", COLOUR_FADED, "Winner");
    for (size_t i = 0; i < G_N_ELEMENTS(entries); i++) {
        mark.x += ENTRY_WIDTH;
        label.x += ENTRY_WIDTH;
        symbol_score(layout->canvas, mark, entries[i].score, entries[i].missed);
        write_centred(layout, label, SANS "20px", COLOUR_FADED, entries[i].label);
    }
}

cairo_status_t scorecard_write(const struct scorecard *card, FILE *output)
{
    struct layout layout = plan_layout(card);
    struct canvas canvas = canvas_open(layout.width, layout.height);
    layout.canvas = &canvas;

    draw_banner(&layout);
    double bottom = BANNER_HEIGHT;
    while (!is_last_table(&layout)) {
        layout.first_hole = layout.end_hole;
        layout.end_hole = MIN(layout.first_hole + layout.columns, card->hole_count);
        bottom = draw_table(&layout, bottom + MARGIN);
    }
    draw_legend(&layout, draw_aces(&layout, bottom));
    return canvas_close_as_png(&canvas, output);
}
