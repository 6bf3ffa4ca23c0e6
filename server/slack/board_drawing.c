#include "server/slack/board_drawing.h"

#include <string.h>

enum {
    OWN_ROW_BYTES = 500
};

static const char PLURAL[] = "(s)";

static void write_cell(struct buffer *text, const struct board_cell *cell)
{
    if (cell->text != NULL) {
        buffer_add(text, cell->missed ? "(" : "");
        text_add_escaped(text, cell->text);
        buffer_add(text, cell->dropped ? TEXT_STRUCK : "");
        buffer_add(text, cell->missed ? ")" : "");
    }
    for (size_t i = 0; i < cell->player_count; i++) {
        bool last = i + 1 == cell->player_count && cell->unnamed == 0;
        buffer_add(text, i == 0 ? "" : last ? " and " : ", ");
        text_add_name(text, cell->players[i].name, cell->players[i].user);
    }
    if (cell->unnamed > 0) {
        buffer_printf(text, " and %zu more", cell->unnamed);
    }
}

static void write_phrase(struct message *message, const char *phrase, const struct board_cell *cell)
{
    for (const char *at = phrase; *at != '\0'; at++) {
        if (*at == '#') {
            write_cell(&message->line, cell);
        } else if (strncmp(at, PLURAL, strlen(PLURAL)) == 0) {
            buffer_add(&message->line, cell->value == 1 ? "" : "s");
            at += strlen(PLURAL) - 1;
        } else {
            buffer_add_bytes(&message->line, at, 1);
        }
    }
}

void board_write_row(struct message *message, const struct board *board, size_t index)
{
    const struct board_row *row = &board->rows[index];
    if (row->place > 0) {
        buffer_printf(&message->line, "%d. ", row->place);
    }
    const char *dot = "";
    for (size_t i = 0; i < board->column_count; i++) {
        const char *phrase = board->columns[i].phrase;
        if (phrase != NULL && row->cells[i].kind != CELL_EMPTY) {
            buffer_add(&message->line, phrase[0] == ' ' || phrase[0] == ',' ? "" : dot);
            write_phrase(message, phrase, &row->cells[i]);
            dot = " · ";
        }
        for (size_t each = 0; each < row->cells[i].player_count; each++) {
            message_note_named(message, row->cells[i].players[each].user);
        }
    }
    if (row->remark != NULL) {
        buffer_add(&message->line, dot);
        text_add_escaped(&message->line, row->remark);
    }
}

/* The first column that a table shows, if it is a hole's. */
static size_t first_hole_shown(const struct board *board)
{
    size_t column = board->column_count;
    for (int holes = 0; column > 0 && holes < BOARD_HOLES_IN_TABLE;) {
        holes += board->columns[--column].kind == CELL_HOLE;
    }
    return column;
}

static bool is_too_early(const struct board *board, size_t column)
{
    return board->columns[column].kind == CELL_HOLE && column < first_hole_shown(board);
}

bool board_fits_table(const struct board *board)
{
    size_t column = 0;
    while (column < board->column_count && !is_too_early(board, column)) {
        column++;
    }
    return column == board->column_count;
}

/* A column with nothing in it is left out too. */
static bool is_in_table(const struct board *board, size_t column)
{
    size_t row = 0;
    while (row < board->row_count && board->rows[row].cells[column].kind == CELL_EMPTY) {
        row++;
    }
    return row < board->row_count && !is_too_early(board, column);
}

static void end_cell(json_t *cells, struct buffer *text)
{
    json_array_append_new(cells, block_cell(text->length > 0 ? text->bytes : "–"));
    buffer_release(text);
}

static json_t *begin_table(const struct board *board)
{
    json_t *table = block_table();
    if (board_has_places(board)) {
        block_table_add_column(table, "Place", false);
    }
    for (size_t i = 0; i < board->column_count; i++) {
        enum cell_kind kind = board->columns[i].kind;
        if (is_in_table(board, i)) {
            block_table_add_column(table, board->columns[i].heading,
                                   kind == CELL_NUMBER || kind == CELL_HOLE);
        }
    }
    return table;
}

static void add_to_table(json_t *table, const struct board *board, const struct board_row *row)
{
    json_t *cells = json_array();
    struct buffer text = {0};
    if (row->place > 0) {
        buffer_printf(&text, "%d%s", row->place, row->won ? " 🏆" : "");
    }
    if (board_has_places(board)) {
        end_cell(cells, &text);
    }
    for (size_t i = 0; i < board->column_count; i++) {
        if (is_in_table(board, i)) {
            write_cell(&text, &row->cells[i]);
            end_cell(cells, &text);
        }
    }
    json_array_append_new(json_object_get(table, "rows"), cells);
}

/* A table's cells cannot span, so it stands in the first column after the places. */
static void add_heading_to_table(json_t *table, const struct board *board, const char *heading)
{
    json_t *rows = json_object_get(table, "rows");
    json_t *cells = json_array();
    for (size_t i = 0; i < json_array_size(json_array_get(rows, 0)); i++) {
        struct buffer text = {0};
        text_add_escaped(&text, i == board_has_places(board) ? heading : "");
        end_cell(cells, &text);
    }
    json_array_append_new(rows, cells);
}

/* Rows on their way into a message. */
struct listing {
    struct message *message;
    const struct board *board;
    json_t *table;       /* NULL for lines alone */
    const char *heading; /* the last that was written */
};

static struct listing begin_listing(struct message *message, const struct board *board,
                                    bool as_lines)
{
    if (!as_lines) {
        message_begin_table(message);
    }
    return (struct listing){message, board, as_lines ? NULL : begin_table(board), NULL};
}

/* False, and the row is left out, if the page would pass `bytes`. With 0 it goes on a new page. */
static bool list_row(struct listing *listing, size_t index, size_t bytes)
{
    struct message *message = listing->message;
    const char *heading = board_heading_over(listing->board, index);
    bool headed = heading != listing->heading;
    if (headed) {
        listing->heading = heading;
        buffer_add(&message->line, "*");
        text_add_escaped(&message->line, heading);
        message_printf(message, LINE_MRKDWN, "*");
    }
    board_write_row(message, listing->board, index);
    if (bytes == 0) {
        message_end_line(message, LINE_PLAIN);
    } else if (!message_end_item(message, bytes)) {
        return false;
    }
    if (listing->table != NULL) {
        if (headed) {
            add_heading_to_table(listing->table, listing->board, heading);
        }
        add_to_table(listing->table, listing->board, &listing->board->rows[index]);
    }
    return true;
}

static void end_listing(const struct listing *listing)
{
    if (listing->table != NULL) {
        message_end_table(listing->message, listing->table);
    }
}

static void list_rows(struct message *message, const struct board *board, bool as_lines,
                      size_t first, size_t end)
{
    struct listing listing = begin_listing(message, board, as_lines);
    for (size_t i = first; i < end; i++) {
        list_row(&listing, i, 0);
    }
    end_listing(&listing);
}

/* A tie that cannot be finished is cut where any other list would be. */
static size_t count_top(const struct board *board)
{
    size_t top = BOARD_TOP;
    while (top < board->row_count && board->rows[top].place > 0 &&
           board->rows[top].place == board->rows[top - 1].place) {
        top++;
    }
    top = top <= BOARD_TOP_TIED ? top : BOARD_TOP;
    return top < board->row_count ? top : board->row_count;
}

static size_t list_in_public(struct message *message, const struct board *board, bool as_lines)
{
    size_t top = count_top(board);
    list_rows(message, board, as_lines, 0, top);
    if (top < board->row_count) {
        message_printf(message, LINE_SMALL, "…and %zu more in the thread.", board->row_count - top);
        list_rows(message_thread(message), board, as_lines, top, board->row_count);
    }
    return board->row_count;
}

static size_t list_in_private(struct message *message, const struct board *board,
                              struct board_view view)
{
    struct listing listing = begin_listing(message, board, view.as_lines);
    size_t listed = 0;
    while (listed < board->row_count && (view.rows_max == 0 || listed < view.rows_max) &&
           list_row(&listing, listed, PAGE_LIST_BYTES_MAX - OWN_ROW_BYTES)) {
        listed++;
    }
    size_t own = board_find_player(board, view.reader);
    if (own >= listed && own < board->row_count) {
        list_row(&listing, own, 0);
    }
    end_listing(&listing);
    return listed + (own == listed && own < board->row_count);
}

size_t board_draw_rows(struct message *message, const struct board *board, struct board_view view)
{
    if (board->row_count > 0) {
        return view.reader == NULL ? list_in_public(message, board, view.as_lines)
                                   : list_in_private(message, board, view);
    }
    if (board->if_empty != NULL) {
        text_add_escaped(&message->line, board->if_empty);
        message_end_line(message, LINE_MRKDWN);
    }
    return 0;
}

void board_draw_title(struct message *message, const struct board *board)
{
    if (board->emoji != NULL) {
        buffer_printf(&message->line, "%s ", board->emoji);
    }
    buffer_add(&message->line, "*");
    text_add_escaped(&message->line, board->title);
    buffer_add(&message->line, "*");
    if (board->subtitle != NULL) {
        buffer_add(&message->line, " ");
        text_add_escaped(&message->line, board->subtitle);
    }
    message_end_line(message, LINE_MRKDWN);
}

void board_draw(struct message *message, const struct board *board, struct board_view view)
{
    board_draw_title(message, board);
    size_t listed = board_draw_rows(message, board, view);
    if (listed < board->row_count) {
        size_t own = board_find_player(board, view.reader);
        message_printf(message, LINE_SMALL, "These are the first %zu of %zu%s.", listed,
                       board->row_count,
                       own >= listed && own < board->row_count ? ", and you" : "");
    }
    if (board->note != NULL) {
        text_add_escaped(&message->line, board->note);
        message_end_line(message, LINE_SMALL);
    }
}

void board_answer(struct message *message, const struct board *board, const char *reader)
{
    board_draw(message, board, (struct board_view){.reader = reader, .as_lines = reader != NULL});
}
