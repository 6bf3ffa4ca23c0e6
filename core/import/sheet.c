#include "core/import/sheet.h"

#include <stdio.h>
#include <stdlib.h>

#include "core/import/chat.h"
#include "core/import/layout.h"
#include "core/shares/share.h"

struct when {
    int puzzle; /* or -1 */
    struct written_date date;
    bool bad_puzzle;
    bool bad_date;
};

struct row {
    struct findings *findings;
    const struct sheet_layout *layout;
    size_t index;
    const char *id;
    struct buffer name;
    struct when when;
};

static struct cell cell_for(const struct row *row, enum use use)
{
    return cell_read(layout_text(row->layout, row->index, use));
}

static enum cell_flag flag_for(const struct row *row, enum use use)
{
    if (row->layout->of[use] == NULL) {
        return FLAG_UNKNOWN;
    }
    struct cell cell = cell_for(row, use);
    return cell_flag(&cell);
}

static struct when read_when(struct findings *findings, const char *puzzle, const char *date)
{
    struct cell number = cell_read(puzzle);
    struct cell day = cell_read(date);
    struct when when = {number.puzzle, day.date, number.kind != CELL_BLANK && number.puzzle < 0,
                        day.kind != CELL_BLANK && day.date.form != DATE_WHOLE};
    if (when.date.utc_instant > 0) {
        when.date.days[DAY_FIRST] = when.date.days[MONTH_FIRST] = when.date.days[YEAR_FIRST] =
            findings->request.local_day(when.date.utc_instant);
    }
    if (when.date.form == DATE_WHOLE) {
        findings_weigh_date(findings, &when.date, when.puzzle);
    }
    return when;
}

/* Each game numbers its own puzzles, but beside a column for each game the number is Wordle's. */
static bool set_days(struct found_score *score, const struct when *when,
                     const struct sheet_column *column)
{
    const int *days = when->date.days;
    bool dated = when->date.form == DATE_WHOLE;
    int day = when->puzzle;
    if (score->game != NULL && day >= 0 && !column->names_game) {
        day = score->game->first.year > 0 ? calendar_day(score->game->first) + day - 1 : -1;
    }
    if (score->game != NULL && dated && written_date_orders_near(&when->date, day, 1) == 0) {
        day = -1;
    }
    for (enum date_order order = 0; order < DATE_ORDER_COUNT; order++) {
        score->days[order] = day >= 0 ? day : days[order];
    }
    return day >= 0 || (dated && (score->game != NULL || !when->bad_puzzle));
}

static size_t read_shares(const struct row *row, const char *name, const char *text)
{
    struct chat_message message = {
        row->id, name, text, strlen(text), .in_table = true, .sent = row->when.date};
    return chat_read_message(row->findings, &message);
}

static bool has_failed(const struct row *row, int score)
{
    if (row->layout->of[USE_SECOND_SCORE] != NULL && (score == 0 || score == SCORE_FAILED - 1)) {
        struct cell second = cell_for(row, USE_SECOND_SCORE);
        if (second.score == SCORE_FAILED && cell_is_usual_score(&second)) {
            return true;
        }
    }
    enum cell_flag failed = flag_for(row, USE_FAILED);
    enum cell_flag solved = flag_for(row, USE_SOLVED);
    return failed == FLAG_YES || failed == FLAG_LOST || solved == FLAG_NO || solved == FLAG_LOST;
}

/* False if the row names a game that is not known. */
static bool find_game(const struct row *row, const struct sheet_column *column,
                      const struct side_game **game)
{
    *game = column->names_game ? column->game : row->layout->game;
    return column->names_game || row->layout->of[USE_GAME] == NULL ||
           cell_game(layout_text(row->layout, row->index, USE_GAME), game) == GAME_NAMED;
}

static void read_score(const struct row *row, const struct sheet_column *column, const char *name)
{
    const char *text = table_cell(row->layout->table, row->index, column->index);
    struct cell cell = cell_read(text);
    struct found_score score = {.score = cell.score};
    bool known = find_game(row, column, &score.game);
    bool failed = known && score.game == NULL && has_failed(row, cell.score);
    if ((cell.kind == CELL_BLANK && !failed) ||
        (cell.kind == CELL_TEXT && read_shares(row, name, text) > 0)) {
        return;
    }
    bool readable = failed || cell.score > 0;
    if (score.game != NULL) {
        readable = cell_side_score(&cell, score.game, &score.score);
    } else {
        score.score = failed ? SCORE_FAILED : cell.score;
        score.hard = cell.hard || flag_for(row, USE_HARD) == FLAG_YES;
    }
    bool dated = set_days(&score, &row->when, column);
    if (cell.kind == CELL_TEXT && !failed && (!dated || (name[0] == '\0' && row->id[0] == '\0'))) {
        return; /* a heading or a note */
    }
    if (!known) {
        findings_skip(row->findings, SKIP_UNKNOWN_GAME);
    } else if (!dated) {
        bool bad = row->when.bad_puzzle || row->when.bad_date;
        findings_skip(row->findings, bad ? SKIP_BAD_DAY : SKIP_NO_DAY);
    } else if (!readable) {
        findings_skip(row->findings, SKIP_BAD_SCORE);
    } else {
        findings_add(row->findings, row->id, name, score);
    }
}

/* Our own CSV puts an apostrophe before what a spreadsheet would run. */
static void add_name(struct buffer *name, const char *text)
{
    size_t start = 0;
    size_t at = 0;
    for (; text[at] != '\0'; at++) {
        if (text[at] == '\'' && (at == 0 || text[at - 1] == ';')) {
            struct plain rest = plain_of(&text[at + 1]);
            char next = rest.text[strspn(rest.text, " \"")];
            if (next != '\0' && strchr("=+-@", next) != NULL) {
                buffer_add_bytes(name, &text[start], at - start);
                start = at + 1;
            }
        }
    }
    buffer_add_bytes(name, &text[start], at - start);
}

/* A spreadsheet keeps 15 digits of a number, which can give two people one id. */
static bool is_rounded(const char *id)
{
    size_t digits = strspn(id, "0123456789");
    return digits > 0 && (strstr(id, "E+") != NULL || strstr(id, "e+") != NULL ||
                          (digits > 16 && strspn(&id[15], "0") == digits - 15));
}

static void read_player(struct row *row)
{
    const struct sheet_layout *layout = row->layout;
    buffer_clear(&row->name);
    add_name(&row->name, layout_text(layout, row->index, USE_NAME));
    const char *surname = layout_text(layout, row->index, USE_SURNAME);
    if (surname[0] != '\0') {
        buffer_printf(&row->name, " %s", surname);
    }
    row->id = layout_text(layout, row->index, USE_ID);
    row->id = is_rounded(row->id) ? "" : row->id;
}

static bool sums_up(const char *text)
{
    enum role role = role_read(text).role;
    return role == ROLE_OTHER || role == ROLE_TOTAL;
}

static bool is_summary(const struct row *row)
{
    const struct sheet_layout *layout = row->layout;
    const char *name = buffer_text(&row->name);
    if (layout->shape == SHAPE_DAYS_ACROSS) {
        struct heading heading = role_read(name);
        bool is_label = heading.is_label && heading.role != ROLE_WON;
        if (is_label) {
            findings_note(row->findings, &row->findings->headings[USE_NONE], name);
        }
        return is_label;
    }
    if ((row->when.bad_date && sums_up(layout_text(layout, row->index, USE_DATE))) ||
        (row->when.bad_puzzle && sums_up(layout_text(layout, row->index, USE_PUZZLE)))) {
        return true;
    }
    if (row->when.puzzle < 0 && row->when.date.form != DATE_WHOLE) {
        return sums_up(table_cell(layout->table, row->index, 0)) || sums_up(name);
    }
    struct plain plain = plain_of(name);
    return row->id[0] == '\0' &&
           plain_is_listed("total|totals|sum|average|avg|mean|", plain.text, strlen(plain.text));
}

/* A row's shares speak for it. False if it has none. */
static bool read_share_columns(const struct row *row)
{
    const struct sheet_layout *layout = row->layout;
    const char *name = buffer_text(&row->name);
    const struct sheet_column *filled = NULL;
    size_t count = 0;
    for (const struct sheet_column *column = layout->of[USE_SHARES];
         column != NULL && column < layout->columns + layout->width; column++) {
        const char *text = table_cell(layout->table, row->index, column->index);
        if (column->use == USE_SHARES && text[0] != '\0' && strcmp(text, column->title) != 0) {
            count += read_shares(row, name, text);
            filled = column;
        }
    }
    if (count == 0 && filled != NULL && layout->of[USE_SCORE] == NULL) {
        enum role role = filled->heading.role;
        if (role == ROLE_SCORE || role == ROLE_RESULT) {
            read_score(row, filled, name); /* somebody typed theirs; in a chat, "3" is no score */
        } else {
            findings_skip(row->findings, SKIP_NO_SHARE);
        }
    }
    return count > 0;
}

/* An empty row ends a day, since totals may follow. */
static bool is_under_merged_day(const struct row *row)
{
    const struct table *table = row->layout->table;
    return row->layout->merged_days && row->index > row->layout->block.first &&
           table_line(table, row->index) == table_line(table, row->index - 1) + 1;
}

static void read_row(struct row *row)
{
    struct findings *findings = row->findings;
    const struct sheet_layout *layout = row->layout;
    const char *channel = layout_text(layout, row->index, USE_CHANNEL);
    size_t before = findings->score_count;
    const char *puzzle = layout_text(layout, row->index, USE_PUZZLE);
    const char *date = layout_text(layout, row->index, USE_DATE);
    findings->place.line = table_line(layout->table, row->index);
    if (puzzle[0] != '\0' || date[0] != '\0' || !is_under_merged_day(row)) {
        row->when = read_when(findings, puzzle, date);
    }
    read_player(row);
    if ((channel[0] != '\0' && !findings_want(findings, IMPORT_CHANNEL, channel)) ||
        is_summary(row)) {
        return;
    }
    /* A failure's flag may be all that a row has after its day. */
    size_t width =
        layout->shape == SHAPE_LONG ? layout->width : table_width(layout->table, row->index);
    width = read_share_columns(row) ? 0 : width;
    for (const struct sheet_column *column = layout->columns; column < layout->columns + width;
         column++) {
        if (column->use == USE_SCORE && layout->shape == SHAPE_DAYS_ACROSS) {
            bool numbered = cell_read(column->title).puzzle >= 0;
            row->when =
                read_when(findings, numbered ? column->title : "", numbered ? "" : column->title);
        }
        if (column->use == USE_SCORE) {
            read_score(row, column,
                       layout->shape == SHAPE_DAYS_DOWN ? column->title : buffer_text(&row->name));
        }
    }
    if (channel[0] != '\0' && findings->score_count > before) {
        findings_note(findings, &findings->parts[IMPORT_CHANNEL], channel);
    }
}

static void describe(struct findings *findings, const struct sheet_layout *layout, bool is_first)
{
    findings->shape = is_first ? layout->shape : findings->shape;
    for (const struct sheet_column *column = layout->columns;
         column < layout->columns + layout->width; column++) {
        bool left_out = column->use == USE_NONE && layout->shape != SHAPE_LONG &&
                        column->census.numbers + column->census.scores + column->census.shares > 0;
        if (left_out || (is_first && column->use != USE_NONE)) {
            char number[32];
            snprintf(number, sizeof number, COLUMN_MARK "%zu", column->index + 1);
            findings_note(findings, &findings->headings[column->use],
                          column->title[0] != '\0' ? column->title : number);
        }
    }
}

static void read_block(struct findings *findings, struct sheet_layout *layout, bool may_ask)
{
    const struct block *block = &layout->block;
    bool named = block->naming == GAME_NAMED;
    layout->game = named ? block->game : findings->game;
    layout_recognise(layout);
    bool doubtful = layout->unlike_wordle && layout->game == NULL && !findings->game_given;
    if (layout->trouble != TROUBLE_NONE || (doubtful && !may_ask)) {
        findings_refuse(findings, layout->trouble ? layout->trouble : TROUBLE_NO_SCORES,
                        layout->subject);
        if (block->has_dated_score && block->first < block->end) {
            findings->place.line = table_line(layout->table, block->first);
            findings_skip(findings, SKIP_TABLE);
        }
        return;
    }
    findings->game_in_doubt |= doubtful;
    size_t before = findings->score_count;
    struct row row = {findings, layout, block->first, .id = ""};
    for (; row.index < block->end && !findings_are_hopeless(findings); row.index++) {
        read_row(&row);
    }
    buffer_release(&row.name);
    if (findings->score_count > before) {
        describe(findings, layout, before == 0);
    }
    findings_refuse(findings, TROUBLE_NO_SCORES, NULL);
}

void sheet_read(struct findings *findings, const struct table *table, const char *tab)
{
    if (table->overflowed) {
        findings_refuse(findings, TROUBLE_MANY_CELLS, NULL);
    }
    size_t before = findings->score_count;
    bool was_in_doubt = findings->game_in_doubt;
    struct block titled = {0}; /* a title holds until the next one */
    titled.naming = tab != NULL ? cell_game(tab, &titled.game) : GAME_UNNAMED;
    for (size_t start = 0; start < table->row_count && !findings_are_hopeless(findings);) {
        struct sheet_layout layout = {table, block_find(table, start), .game = NULL};
        if (layout.block.naming == GAME_UNNAMED ||
            (layout.block.naming < titled.naming && layout.block.game == titled.game)) {
            layout.block.naming = titled.naming;
            layout.block.game = titled.game;
        }
        titled = layout.block;
        /* One answer is for the whole file, so only its first table may ask. */
        read_block(findings, &layout,
                   findings->score_count == before && !findings_want_all(findings, IMPORT_TAB));
        free(layout.columns);
        start = layout.block.end;
    }
    bool scored = findings->score_count > before || findings->game_in_doubt != was_in_doubt;
    if (tab != NULL && table->row_count > 0) {
        findings_note(findings, scored ? &findings->parts[IMPORT_TAB] : &findings->empty_tabs, tab);
    }
}
