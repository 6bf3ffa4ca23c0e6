/* Which boards each page has, and the frame around them. */
#include <string.h>

#include "db/golf/cups.h"
#include "db/golf/records.h"
#include "server/features/web/board_html.h"

/* False, and nothing is written, if the channel has no such board. */
static bool add_board(struct visit *visit, struct board *board, const char *name,
                      const char *argument)
{
    bool found = visit_describe(visit, board, name, argument);
    if (found) {
        board_html_write_part(visit, board);
    }
    return found;
}

static void add_notice(struct visit *visit, const char *title, const char *text)
{
    board_html_write_part(visit, &(struct board){.title = title, .if_empty = text});
}

/* Links to the pages of two commands, either of which may be NULL. */
static void add_steps(struct visit *visit, const char *earlier, const char *later)
{
    html_add(&visit->html, "<p class=\"steps\">");
    if (earlier != NULL) {
        html_add(&visit->html, "<a href=\"%s\">← Earlier</a>", visit_address_of(visit, earlier));
    }
    if (later != NULL) {
        html_add(&visit->html, "<a class=\"later\" href=\"%s\">Later →</a>",
                 visit_address_of(visit, later));
    }
    html_add(&visit->html, "</p>\n");
}

static bool write_live(struct visit *visit)
{
    struct board board;
    add_board(visit, &board, "standings", "");
    if (visit_describe(visit, &board, "round", "") && board.row_count > 0) {
        board_html_write_part(visit, &board);
    }
    return true;
}

static const char *name_cup(const struct visit *visit, int day)
{
    struct calendar_date date = calendar_date(day);
    return db_printf(visit->game->db, "cup %s %d", calendar_month_name(date.month), date.year);
}

static bool write_cup(struct visit *visit)
{
    const struct game *game = visit->game;
    struct board board;
    if (!add_board(visit, &board, "cup", visit->of)) {
        add_notice(
            visit, "The Cup",
            "This channel plays for no Cup in that month. In a Cup, each round earns points, "
            "and whoever has most at its end is the champion.");
    }
    if (board.last_day > 0) {
        race_chart_write(visit, board.last_day);
    }
    int day = board.last_day > 0 ? board.last_day : game_today(game);
    int earlier = db_cup_last_day_before(game->db, game->channel.key, day);
    add_steps(visit, earlier >= 0 ? name_cup(visit, earlier) : NULL,
              day < game_today(game) ? name_cup(visit, day + 1) : NULL);
    return true;
}

static bool write_matches(struct visit *visit)
{
    static const char *const BOARDS[] = {"matches", "match-table", "teams"};
    struct board board;
    bool any = false;
    for (size_t i = 0; i < sizeof BOARDS / sizeof *BOARDS; i++) {
        any |= add_board(visit, &board, BOARDS[i], visit->of);
    }
    bool this_week = visit->of[0] == '\0';
    if (!any) {
        add_notice(visit, "Matches and teams",
                   this_week ? "Once an organiser turns them on with /wordle setup, each week's "
                               "matches and teams will be here."
                             : "There were none that week.");
    }
    add_steps(visit, any && this_week ? "matches last" : NULL, this_week ? NULL : "matches");
    return true;
}

static bool write_history(struct visit *visit)
{
    struct board board;
    bool found = add_board(visit, &board, "history", visit->of);
    add_steps(visit, board.earlier, NULL);
    return found;
}

static bool write_round(struct visit *visit)
{
    return add_board(visit, &(struct board){0}, "round", visit->of);
}

static bool write_champions(struct visit *visit)
{
    struct board board;
    return add_board(visit, &board, "records", "") && add_board(visit, &board, "champions", "");
}

static bool write_year(struct visit *visit)
{
    struct db *db = visit->game->db;
    struct board_player player = {0};
    const char *argument = visit->of;
    if (visit->player[0] != '\0') {
        player = visit_find_player(visit);
        argument = db_printf(db, "%s %s", visit->of, player.user != NULL ? player.user : "");
    }
    struct board board;
    if (!visit_describe(visit, &board, "year", argument)) {
        return false;
    }
    if (player.user != NULL) {
        board.subtitle = db_printf(db, "for %s", visit_name_of(visit, player));
    }
    board_html_write_part(visit, &board);
    int year = calendar_date(board.last_day).year;
    bool is_latest = board.last_day >= game_today(visit->game);
    const char *whose = player.user != NULL ? db_printf(db, "&player=%s", visit->player) : "";
    add_steps(visit,
              year > calendar_date(0).year && (board.row_count > 0 || is_latest)
                  ? db_printf(db, "year %d%s", year - 1, whose)
                  : NULL,
              is_latest ? NULL : db_printf(db, "year %d%s", year + 1, whose));
    return true;
}

static bool write_players(struct visit *visit)
{
    const struct game *game = visit->game;
    struct board board;
    add_board(visit, &board, "leaders", "");
    board =
        (struct board){.arena = db_arena(game->db),
                       .title = "Everyone",
                       .if_empty = "Whoever shares a Wordle in the channel will be listed here."};
    board_add_column(&board, "Player", CELL_PLAYERS, NULL);
    board_add_column(&board, "Games", CELL_NUMBER, NULL);
    board_add_column(&board, "Average score", CELL_NUMBER, NULL);
    board_add_column(&board, "Rounds won", CELL_NUMBER, NULL);
    struct field_totals field = db_field_totals(game->db, game->channel.key, 0, game_today(game));
    for (size_t i = 0; i < field.count; i++) {
        const struct leader *totals = &field.leaders[i];
        board_add_row(&board, 0);
        board_add_player(&board, field.players[i].user, field.players[i].name);
        board_add_number(&board, totals->games);
        board_add_hundredths(&board, stats_average(totals->strokes, totals->games));
        board_add_number(&board, totals->rounds_won);
    }
    board_html_write_part(visit, &board);
    return true;
}

static const struct site_page {
    const char *name;
    const char *label;
    bool (*write)(struct visit *visit);
    bool in_menu;
    const char *type; /* NULL for HTML */
} PAGES[] = {
    {"standings", "Live", write_live, .in_menu = true},
    {"cup", "Cup", write_cup, .in_menu = true},
    {"matches", "Matches", write_matches, .in_menu = true},
    {"history", "Rounds", write_history, .in_menu = true},
    {"champions", "Champions", write_champions, .in_menu = true},
    {"year", "Year", write_year, .in_menu = true},
    {"players", "Players", write_players, .in_menu = true},
    {"round", "Result", .write = write_round},
    {"player", "Player", .write = player_page_write},
    {"tv", "Wall screen", .write = wall_write},
    {"standings.json", .write = data_write_standings, .type = "application/json; charset=utf-8"},
    {"scores.csv", .write = data_write_scores, .type = "text/csv; charset=utf-8"},
    {0},
};

static void add_frame(struct visit *visit, const struct site_page *page)
{
    const char *base = visit->base;
    const char *name = visit->link.name != NULL
                           ? db_printf(visit->game->db, "#%s", visit->link.name)
                           : "Wordle Golf";
    bool is_wall = page->write == wall_write;
    struct html html = {0};
    html_add(&html,
             "<!doctype html>\n<html lang=\"en\" class=\"%s\">\n<meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<title>%s · %s</title>\n<link rel=\"icon\" href=\"data:,\">\n"
             "<link rel=\"stylesheet\" href=\"%s../style.css\">\n",
             is_wall ? "wall" : "site", visit->title, name, base);
    html_add(&html,
             "<header>\n<h1><svg viewBox=\"0 0 32 32\" aria-hidden=\"true\"><ellipse cx=\"16\" "
             "cy=\"27\" rx=\"14\" ry=\"4\"/><path d=\"M12 27V2\"/><path d=\"M13 2l14 6-14 6z\"/>"
             "</svg><bdi>%s</bdi></h1>\n",
             name);
    if (visit->in_sandbox && !is_wall) {
        html_add(&html, "<p>This is the sandbox: its players and their season are made up.</p>\n");
    }
    if (!is_wall) {
        html_add(&html, "<nav aria-label=\"Pages\">\n");
        for (const struct site_page *each = PAGES; each->in_menu; each++) {
            html_add(&html, "<a href=\"%s%s\" aria-current=\"%s\">%s</a>\n", base, each->name,
                     each == page ? "page" : "false", each->label);
        }
        html_add(&html, "</nav>\n");
    }
    html_add(&html, "</header>\n<main>\n");
    html_include(&html, &visit->html);
    html_add(&html, "</main>\n");
    if (is_wall) {
        html_add(&html, "<script src=\"../wall.js\"></script>\n");
    } else {
        html_add(&html,
                 "<footer>\n<p>Par is 4. A circle is under it and a square over; X was not solved, "
                 "and a dashed 7 was not played.</p>\n<p><a href=\"%stv\">Wall screen</a> · "
                 "<a href=\"%sscores.csv\">Scores as CSV</a> · "
                 "<a href=\"%sstandings.json\">Standings as JSON</a></p>\n<p>Wordle Golf is not "
                 "affiliated with The New York Times or Slack.</p>\n</footer>\n",
                 base, base, base);
    }
    html_add(&html, "</html>\n");
    visit->html = html;
}

const char *pages_write(struct visit *visit)
{
    const struct site_page *page = PAGES;
    while (visit->page[0] != '\0' && page->name != NULL && strcmp(page->name, visit->page) != 0) {
        page++;
    }
    visit->page = page->name;
    visit->title = page->label;
    if (page->name == NULL || !page->write(visit)) {
        return NULL;
    }
    if (page->type != NULL) {
        return page->type;
    }
    add_frame(visit, page);
    return HTML_TYPE;
}
