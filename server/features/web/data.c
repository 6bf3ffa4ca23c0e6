/* The pages for scripts and spreadsheets. */
#include <ctype.h>

#include "db/golf/honours.h"
#include "server/features/web/visit.h"
#include "server/game/csv.h"

/* "To par" makes "to_par". */
static const char *key_of(struct db *db, const char *heading)
{
    char *key = db_printf(db, "%s", heading);
    for (char *at = key; *at != '\0'; at++) {
        *at = (char)(*at == ' ' ? '_' : tolower((unsigned char)*at));
    }
    return key;
}

static json_t *describe_card(const struct visit *visit, const struct board *board,
                             const struct board_row *row)
{
    json_t *holes = json_array();
    json_t *card = json_pack("{s:o?, s:o}", "place",
                             row->place > 0 ? json_integer(row->place) : NULL, "holes", holes);
    for (size_t i = 0; i < board->column_count; i++) {
        const struct board_cell *cell = &row->cells[i];
        const char *key = key_of(visit->game->db, board->columns[i].heading);
        if (cell->kind == CELL_HOLE) {
            json_array_append_new(holes,
                                  json_pack("{s:i, s:b, s:b}", "score", (int)cell->value, "missed",
                                            cell->missed, "dropped", cell->dropped));
        } else if (cell->kind == CELL_PLAYERS) {
            json_set_text(card, key, visit_name_of(visit, cell->players[0]));
        } else if (board->columns[i].kind == CELL_NUMBER) {
            json_object_set_new(
                card, key, cell->kind == CELL_EMPTY ? json_null() : json_integer((int)cell->value));
        }
    }
    return card;
}

bool data_write_standings(struct visit *visit)
{
    struct board board;
    visit_describe(visit, &board, "standings", "");
    json_t *cards = json_array();
    for (size_t i = 0; i < board.row_count; i++) {
        json_array_append_new(cards, describe_card(visit, &board, &board.rows[i]));
    }
    json_t *standings = json_pack("{s:s, s:s?, s:o}", "title", board.title, "subtitle",
                                  board.subtitle, "cards", cards);
    json_write(&visit->html.source, standings);
    json_decref(standings);
    return true;
}

bool data_write_scores(struct visit *visit)
{
    struct db *db = visit->game->db;
    struct period days = {0, game_today(visit->game)};
    struct score_sheet sheet =
        db_score_sheet_read(db_score_sheet_request(db, visit->link.channel, days), days);
    const char **names = db_new(db, sheet.line_count, sizeof *names);
    for (size_t i = 0; i < sheet.line_count; i++) {
        names[i] = csv_quote(db, visit_name_of(visit, sheet.lines[i].player));
    }
    struct buffer *out = &visit->html.source;
    buffer_add(out,
               "\uFEFFdate,puzzle,name,score\r\n"); /* without the mark, Excel garbles accents */
    for (int day = days.first; day <= days.last; day++) {
        const char *start = db_printf(db, "%s,%d,", calendar_iso_date(day).text, day);
        for (size_t i = 0; i < sheet.line_count; i++) {
            int score = sheet_score(&sheet, &sheet.lines[i], day);
            if (score > 0) {
                buffer_add(out, start);
                buffer_add(out, names[i]);
                buffer_add(out, (char[]){',', (char)('0' + score), '\r', '\n', '\0'});
            }
        }
    }
    return true;
}
