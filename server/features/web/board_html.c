#include "server/features/web/board_html.h"

#include "core/golf/anonymous.h"
#include "core/shares/share.h"

enum {
    PART_ROWS = 100,
    WALL_HOLES = 7,
};

void board_html_write_score(struct html *html, const struct board_cell *hole)
{
    int score = (int)hole->value;
    if (hole->missed) {
        html_add(html, "<b class=\"missed\"><i>missed, </i>%d</b>", score);
    } else if (score == SCORE_FAILED) {
        html_add(html, "<b class=\"s7\">X</b>");
    } else {
        html_add(html, "<b class=\"s%d\">%d</b>", score, score);
    }
}

static void write_players(struct visit *visit, const struct board_cell *cell, bool linked)
{
    for (size_t i = 0; i < cell->player_count; i++) {
        struct board_player player = cell->players[i];
        bool last = i + 1 == cell->player_count && cell->unnamed == 0;
        html_add(&visit->html, "%s", i == 0 ? "" : last ? " and " : ", ");
        if (linked && !anonymous_is(player.user)) {
            html_add(&visit->html, "<a href=\"%splayer?player=%s\" dir=\"auto\">%s</a>",
                     visit->base, visit_token_of(visit, player.user), visit_name_of(visit, player));
        } else {
            html_add(&visit->html, "<bdi>%s</bdi>", visit_name_of(visit, player));
        }
    }
    if (cell->unnamed > 0) {
        html_add(&visit->html, " and %d more", (int)cell->unnamed);
    }
}

/* `link` is a command, for a text or a number; or NULL. */
static void write_cell(struct visit *visit, const struct board_cell *cell, bool for_wall,
                       const char *link)
{
    struct html *html = &visit->html;
    if (cell->kind == CELL_HOLE) {
        html_add(html, cell->dropped ? "<td class=\"h dropped\"><i>dropped: </i>" : "<td class=h>");
        board_html_write_score(html, cell);
    } else if (cell->kind == CELL_PLAYERS) {
        html_add(html, "<td class=who>");
        write_players(visit, cell, !for_wall);
    } else if (cell->text == NULL) {
        html_add(html, "<td>");
    } else if (link != NULL) {
        html_add(html, "<td><a href=\"%s\">%s</a>", visit_address_of(visit, link), cell->text);
    } else {
        html_add(html, cell->kind == CELL_NUMBER ? "<td class=n>%s" : "<td><bdi>%s</bdi>",
                 cell->text);
    }
}

/* Columns with nothing in them are left out, and on a wall the older holes. */
static void choose_columns(const struct board *board, struct board_extract extract, bool *shown)
{
    int holes = 0;
    for (size_t column = board->column_count; column-- > 0;) {
        for (size_t row = extract.first; row < extract.first + extract.count; row++) {
            const struct board_cell *cell = &board->rows[row].cells[column];
            shown[column] |=
                cell->player_count > 0 || (cell->text != NULL && cell->text[0] != '\0');
        }
        holes += board->columns[column].kind == CELL_HOLE;
        shown[column] &=
            !(extract.for_wall && board->columns[column].kind == CELL_HOLE && holes > WALL_HOLES);
    }
}

static void write_row(struct visit *visit, const struct board *board, const struct board_row *row,
                      const bool *shown, bool for_wall)
{
    struct html *html = &visit->html;
    html_add(html, "<tr class=\"%s\">", row->won ? "won" : "");
    if (row->place > 0) {
        html_add(html, "<td class=place>%d%s", row->place, row->won ? "\u00A0🏆" : "");
    } else if (board_has_places(board)) {
        html_add(html, "<td>");
    }
    const char *link = for_wall ? NULL : row->in_full;
    for (size_t i = 0; i < board->column_count; i++) {
        bool leads = row->cells[i].kind == CELL_TEXT;
        if (shown[i]) {
            write_cell(visit, &row->cells[i], for_wall, leads ? link : NULL);
        }
        link = leads ? NULL : link;
    }
    html_add(html, "\n");
}

static void write_table(struct visit *visit, const struct board *board,
                        struct board_extract extract)
{
    struct html *html = &visit->html;
    bool shown[BOARD_COLUMNS_MAX] = {0};
    choose_columns(board, extract, shown);
    bool places = board_has_places(board);
    int width = places;
    html_add(html,
             "<div class=\"scroll\" role=\"region\" tabindex=\"0\" aria-label=\"%s: table\">"
             "<table>\n<thead><tr>",
             board->title);
    if (places) {
        html_add(html, "<th class=place><i>Place</i>");
    }
    for (size_t i = 0; i < board->column_count; i++) {
        enum cell_kind kind = board->columns[i].kind;
        if (shown[i]) {
            html_add(html, "<th class=\"%s\">%s",
                     kind == CELL_HOLE     ? "h"
                     : kind == CELL_NUMBER ? "n"
                                           : "t",
                     board->columns[i].heading);
            width++;
        }
    }
    html_add(html, "<tbody>\n");
    for (size_t index = extract.first; index < extract.first + extract.count; index++) {
        const struct board_row *row = &board->rows[index];
        const char *heading =
            index == extract.first ? board_heading_over(board, index) : row->heading;
        if (heading != NULL) {
            html_add(html, "<tr class=\"group\"><th colspan=\"%d\" scope=\"rowgroup\">%s\n", width,
                     heading);
        }
        write_row(visit, board, row, shown, extract.for_wall);
    }
    html_add(html, "</table></div>\n");
}

void board_html_write(struct visit *visit, const struct board *board, struct board_extract extract)
{
    struct html *html = &visit->html;
    html_add(html, "<section>\n<h2>%s", board->title);
    if (board->subtitle != NULL) {
        html_add(html, " <small>%s</small>", board->subtitle);
    }
    html_add(html, "</h2>\n");
    if (extract.first < board->row_count) {
        size_t left = board->row_count - extract.first;
        extract.count = extract.count < left ? extract.count : left;
        write_table(visit, board, extract);
    } else if (board->if_empty != NULL) {
        html_add(html, "<p class=\"empty\">%s</p>\n", board->if_empty);
    }
    if (board->note != NULL && !extract.for_wall) {
        html_add(html, "<p class=\"note\">%s</p>\n", board->note);
    }
    html_add(html, "</section>\n");
}

static void link_to_part(struct visit *visit, int part, const char *label)
{
    const char *command = db_printf(visit->game->db, "%s %s", visit->page, visit->of);
    html_add(&visit->html, "<a href=\"%s&amp;part=%d\">%s</a>", visit_address_of(visit, command),
             part, label);
}

void board_html_write_part(struct visit *visit, const struct board *board)
{
    size_t first = (size_t)(visit->part - 1) * PART_ROWS;
    if (first > 0 && first >= board->row_count) {
        return;
    }
    board_html_write(visit, board, (struct board_extract){first, PART_ROWS, false});
    if (board->row_count > PART_ROWS) {
        size_t end = first + PART_ROWS < board->row_count ? first + PART_ROWS : board->row_count;
        html_add(&visit->html, "<p class=\"steps\">");
        if (first > 0) {
            link_to_part(visit, visit->part - 1, "← Previous");
        }
        html_add(&visit->html, "<span>%d to %d of %d</span>", (int)first + 1, (int)end,
                 (int)board->row_count);
        if (end < board->row_count) {
            link_to_part(visit, visit->part + 1, "Next →");
        }
        html_add(&visit->html, "</p>\n");
    }
}
