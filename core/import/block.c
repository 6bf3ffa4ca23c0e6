#include "core/import/block.h"

#include <stdlib.h>

#include "core/import/census.h"
#include "core/import/role.h"

enum {
    TITLE_ROWS_MAX = 100,
    ROWS_AHEAD = 20,
    HEADINGS_COMPARED = 64,
};

struct row_look {
    struct census census;
    size_t scores;     /* that are not dates too */
    size_t failures;   /* of those, the ones in words, which may be headings: `dnf`, `F` */
    size_t successive; /* puzzles that are next to the one before */
    const char *first; /* the first cell that is filled */
};

static struct row_look look_at(const struct table *table, size_t row)
{
    struct row_look look = {.first = ""};
    int before = -2;
    for (size_t column = 0; column < table_width(table, row); column++) {
        const char *text = table_cell(table, row, column);
        size_t scores = look.census.scores;
        struct cell cell = census_count(&look.census, text);
        look.scores += look.census.scores > scores && cell.date.form == DATE_NONE;
        look.failures += cell.kind == CELL_GUESSES &&
                         cell.plain.text[plain_word_length(cell.plain.text)] == '\0';
        look.first = look.first[0] != '\0' ? look.first : text;
        if (cell.puzzle >= FIRST_LIKELY_PUZZLE) {
            look.successive += abs(cell.puzzle - before) == 1;
            before = cell.puzzle;
        }
    }
    return look;
}

static bool lists_puzzles(const struct row_look *look)
{
    return look->successive > 0 && 2 * look->successive >= look->census.likely_puzzles - 1;
}

static bool lists_days(const struct row_look *look)
{
    size_t days = look->census.dates + look->census.yearless;
    days = lists_puzzles(look) ? look->census.likely_puzzles : days;
    return days >= 2 && 3 * look->scores < days && look->census.shares == 0;
}

/* Whether the rows below have names beside those days, and mostly scores under them. */
static bool heads_scores(const struct table *table, size_t header)
{
    size_t scores = 0;
    size_t others = 0;
    for (size_t row = header + 1; row < table->row_count && row <= header + ROWS_AHEAD; row++) {
        struct census under = {0};
        struct census beside = {0};
        for (size_t column = 0; column < table_width(table, row); column++) {
            struct cell heading = cell_read(table_cell(table, header, column));
            bool is_day = heading.date.form != DATE_NONE || heading.puzzle >= FIRST_LIKELY_PUZZLE;
            census_count(is_day ? &under : &beside, table_cell(table, row, column));
        }
        if (under.scores + under.shares > 0 && beside.text > 0) {
            scores += under.scores + under.shares;
            others += under.text + under.dates;
        }
    }
    return scores > others;
}

/* How many of a player, a day and a score the row has headings for. */
static size_t count_roles(const struct table *table, size_t row)
{
    bool player = false;
    bool day = false;
    bool score = false;
    for (size_t column = 0; column < table_width(table, row); column++) {
        struct heading heading = role_read(table_cell(table, row, column));
        enum role role = heading.is_label ? heading.role : ROLE_NONE;
        player |= role == ROLE_NAME || role == ROLE_PERSON || role == ROLE_PLAYER_ID;
        day |= role == ROLE_DATE || role == ROLE_PUZZLE || role == ROLE_NUMBER;
        score |= role == ROLE_SCORE || role == ROLE_GUESSES || role == ROLE_RESULT;
    }
    return (size_t)player + day + score;
}

/* The header is the row above the first scores that looks most like one, or the last of equals. */
static size_t find_header(const struct table *table, size_t start, struct block *block)
{
    size_t best = 1;
    size_t best_roles = 0;
    size_t row = start;
    for (; row < table->row_count && row < start + TITLE_ROWS_MAX; row++) {
        struct row_look look = look_at(table, row);
        const struct census *cells = &look.census;
        if (lists_days(&look) && heads_scores(table, row)) {
            block->header = row;
            block->days_across = block->has_dated_score = true;
            break;
        }
        block->has_dated_score =
            cells->shares > 0 || (cells->dates + cells->likely_puzzles > 0 && look.scores > 0);
        if (block->has_dated_score ||
            (best_roles >= 2 && cells->numbers + cells->dates + look.scores >= 2)) {
            break;
        }
        if (cells->dates + cells->yearless + look.scores == look.failures &&
            table_width(table, row) > 1) {
            size_t roles = count_roles(table, row);
            if (cells->text + 2 * roles >= best) {
                best = cells->text + 2 * roles;
                best_roles = roles;
                block->header = row;
            }
        }
    }
    return row;
}

/* Whether the text is no more than "Points", "Daily scores" or the like. */
static bool names_unit(const char *text)
{
    struct heading heading = role_read(text);
    return heading.is_label && (heading.role == ROLE_POINTS || heading.role == ROLE_GUESSES ||
                                heading.role == ROLE_SCORE);
}

static void read_titles(const struct table *table, size_t start, size_t end, struct block *block)
{
    for (size_t row = start; row < end; row++) {
        const struct side_game *game = NULL;
        const char *title =
            row == block->header ? table_cell(table, row, 0) : look_at(table, row).first;
        enum game_naming naming = cell_game(title, &game);
        if (naming != GAME_UNNAMED && naming >= block->naming) {
            block->naming = naming;
            block->game = game;
        }
        if (names_unit(title)) {
            block->of_points = role_read(title).role == ROLE_POINTS;
        }
    }
}

/* A row of dates and a row of numbers may stand together, and the numbers win. */
static void take_stacked_days(const struct table *table, struct block *block)
{
    for (size_t row = block->first; row < table->row_count; row++) {
        struct row_look look = look_at(table, row);
        if (lists_days(&look)) {
            block->header = lists_puzzles(&look) ? row : block->header;
            block->first = row + 1;
        } else if (look.scores + look.census.shares > 0 || row > block->first) {
            return;
        }
    }
}

static bool is_heading(const struct table *table, size_t header, const char *text)
{
    struct plain plain = plain_of(text);
    for (size_t column = 0; column < HEADINGS_COMPARED && plain.text[0] != '\0'; column++) {
        if (strcmp(plain.text, plain_of(table_cell(table, header, column)).text) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether the row is a header again, with other headings or in another order. */
static bool is_new_header(const struct table *table, size_t header, size_t row)
{
    size_t known = 0;
    bool differs = false;
    for (size_t column = 0; column < table_width(table, row) && column < HEADINGS_COMPARED;
         column++) {
        const char *text = table_cell(table, row, column);
        bool is_known = is_heading(table, header, text);
        if (!is_known && role_read(text).role == ROLE_OTHER && known == 0) {
            return false; /* "Winner, Ada" */
        }
        known += is_known;
        differs |= strcmp(text, table_cell(table, header, column)) != 0;
    }
    return differs && (known > 0 || count_roles(table, row) >= 2);
}

/* Nearly every row has a cell that starts with a digit, and so is spared the rest. */
static bool has_figures(const struct table *table, size_t row)
{
    for (size_t column = 0; column < table_width(table, row); column++) {
        if (plain_is_digit(table_cell(table, row, column)[0])) {
            return true;
        }
    }
    return false;
}

static bool ends_block(const struct table *table, const struct block *block, size_t row)
{
    if (!block->days_across && has_figures(table, row)) {
        return false;
    }
    struct row_look look = look_at(table, row);
    const struct side_game *game = NULL;
    if (look.census.filled == 1) {
        return (cell_game(look.first, &game) != GAME_UNNAMED && game != block->game) ||
               (names_unit(look.first) &&
                block->of_points != (role_read(look.first).role == ROLE_POINTS));
    }
    if (block->days_across) {
        return lists_days(&look);
    }
    return block->header != NO_ROW && look.census.text + look.failures == look.census.filled &&
           is_new_header(table, block->header, row);
}

struct block block_find(const struct table *table, size_t start)
{
    struct block block = {.header = NO_ROW};
    size_t reached = find_header(table, start, &block);
    block.first = block.header != NO_ROW ? block.header + 1 : start;
    read_titles(table, start, block.header != NO_ROW ? block.first : reached, &block);
    if (block.days_across) {
        take_stacked_days(table, &block);
    }
    block.end = block.first > reached ? block.first : reached + (reached < table->row_count);
    while (block.end < table->row_count && !ends_block(table, &block, block.end)) {
        block.end++;
    }
    return block;
}
