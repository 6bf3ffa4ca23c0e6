#include "core/base/board.h"

#include <assert.h>
#include <string.h>

void board_add_column(struct board *board, const char *heading, enum cell_kind kind,
                      const char *phrase)
{
    assert(board->column_count < BOARD_COLUMNS_MAX && board->row_count == 0);
    board->columns[board->column_count++] = (struct board_column){heading, kind, phrase};
}

struct board_row *board_add_row(struct board *board, int place)
{
    if (board->row_count == board->row_capacity) {
        board->row_capacity = 2 * board->row_capacity + 16;
        struct board_row *rows = arena_new(board->arena, board->row_capacity, sizeof *rows);
        for (size_t i = 0; i < board->row_count; i++) {
            rows[i] = board->rows[i];
        }
        board->rows = rows;
    }
    struct board_row *row = &board->rows[board->row_count++];
    row->cells = arena_new(board->arena, board->column_count, sizeof *row->cells);
    row->place = place;
    board->cells_filled = 0;
    return row;
}

static void add_cell(struct board *board, struct board_cell cell)
{
    assert(board->row_count > 0 && board->cells_filled < board->column_count);
    board->rows[board->row_count - 1].cells[board->cells_filled++] = cell;
}

void board_add_text(struct board *board, const char *text)
{
    bool empty = text == NULL || text[0] == '\0';
    add_cell(board, empty ? (struct board_cell){0} : (struct board_cell){CELL_TEXT, .text = text});
}

void board_add_figure(struct board *board, double value, const char *text)
{
    add_cell(board, text == NULL ? (struct board_cell){0}
                                 : (struct board_cell){CELL_NUMBER, .text = text, .value = value});
}

void board_add_number(struct board *board, int number)
{
    board_add_figure(board, number, board_printf(board, "%d", number));
}

void board_add_hundredths(struct board *board, int hundredths)
{
    board_add_figure(board, hundredths / 100.0, board_printf(board, "%.2f", hundredths / 100.0));
}

void board_add_hole(struct board *board, int score, bool missed, bool dropped)
{
    add_cell(board, (struct board_cell){CELL_HOLE, .text = board_printf(board, "%d", score),
                                        .value = score, .missed = missed, .dropped = dropped});
}

void board_add_players(struct board *board, const struct board_player *players, size_t count,
                       size_t unnamed)
{
    struct board_player *copies = arena_new(board->arena, count, sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        copies[i] = players[i];
    }
    add_cell(board, (struct board_cell){count > 0 ? CELL_PLAYERS : CELL_EMPTY, .players = copies,
                                        .player_count = count, .unnamed = unnamed});
}

void board_add_player(struct board *board, const char *user, const char *name)
{
    board_add_players(board, &(struct board_player){user, name}, 1, 0);
}

bool board_has_places(const struct board *board)
{
    size_t row = 0;
    while (row < board->row_count && board->rows[row].place == 0) {
        row++;
    }
    return row < board->row_count;
}

size_t board_find_player(const struct board *board, const char *user)
{
    for (size_t row = 0; row < board->row_count; row++) {
        for (size_t column = 0; column < board->column_count; column++) {
            const struct board_cell *cell = &board->rows[row].cells[column];
            for (size_t i = 0; i < cell->player_count; i++) {
                if (strcmp(cell->players[i].user, user) == 0) {
                    return row;
                }
            }
        }
    }
    return board->row_count;
}

const char *board_heading_over(const struct board *board, size_t index)
{
    while (index > 0 && board->rows[index].heading == NULL) {
        index--;
    }
    return board->rows[index].heading;
}
