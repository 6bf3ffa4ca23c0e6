#include "core/import/layout.h"

#include <strings.h>

#include "core/shares/share.h"

enum {
    SAMPLE_ROWS = 5000,
    DAYS_SEEN = 10000,
    DAYS_OUT_MAX = 2,
    LUCKY_ONES_MAX = 7,
};

/* How well a column suits a use: 0 for not at all. */
typedef int column_rank(const struct sheet_layout *layout, const struct sheet_column *column);

const char *layout_text(const struct sheet_layout *layout, size_t row, enum use use)
{
    return layout->of[use] != NULL ? table_cell(layout->table, row, layout->of[use]->index) : "";
}

static size_t next_sample(const struct sheet_layout *layout, size_t row)
{
    return row + 1 + (layout->block.end - layout->block.first) / SAMPLE_ROWS;
}

static struct cell cell_at(const struct sheet_layout *layout, size_t row,
                           const struct sheet_column *column)
{
    return cell_read(table_cell(layout->table, row, column->index));
}

/* Totals and stray headings have no day, and would mislead the census of a short table. */
static bool is_undated(const struct sheet_layout *layout, size_t row)
{
    struct census cells = {0};
    size_t width = table_width(layout->table, row);
    for (size_t i = 0; i < width && cells.dates + cells.likely_puzzles + cells.shares == 0; i++) {
        census_count(&cells, table_cell(layout->table, row, i));
    }
    return cells.dates + cells.likely_puzzles + cells.shares == 0;
}

static void take_census(struct sheet_layout *layout)
{
    const struct block *block = &layout->block;
    const struct table *table = layout->table;
    for (size_t row = block->first; row < block->end; row++) {
        size_t width = table_width(table, row);
        layout->width = width > layout->width ? width : layout->width;
    }
    layout->columns = memory_new(layout->width, sizeof *layout->columns);
    for (size_t i = 0; i < layout->width; i++) {
        struct sheet_column *column = &layout->columns[i];
        column->index = i;
        column->title = block->header != NO_ROW ? table_cell(table, block->header, i) : "";
        column->heading = role_read(column->title);
        column->names_game = cell_game(column->title, &column->game) == GAME_NAMED;
    }
    for (size_t row = block->first; row < block->end; row = next_sample(layout, row)) {
        if (block->days_across || !block->has_dated_score || !is_undated(layout, row)) {
            for (size_t i = 0; i < table_width(table, row); i++) {
                census_count(&layout->columns[i].census, table_cell(table, row, i));
            }
        }
    }
}

static void give(struct sheet_layout *layout, struct sheet_column *column, enum use use)
{
    column->use = use;
    layout->of[use] = layout->of[use] != NULL ? layout->of[use] : column;
}

/* The free column that ranks highest, and of equals the first; or NULL. Counts the equals. */
static struct sheet_column *best(const struct sheet_layout *layout, column_rank *rank,
                                 size_t *equals)
{
    struct sheet_column *chosen = NULL;
    int highest = 0;
    *equals = 0;
    for (struct sheet_column *column = layout->columns; column < layout->columns + layout->width;
         column++) {
        int value = column->use == USE_NONE ? rank(layout, column) : 0;
        if (value > highest) {
            chosen = column;
            highest = value;
            *equals = 0;
        }
        *equals += value > 0 && value == highest;
    }
    return chosen;
}

static void give_best(struct sheet_layout *layout, column_rank *rank, enum use use)
{
    size_t equals = 0;
    struct sheet_column *column = best(layout, rank, &equals);
    if (column != NULL) {
        give(layout, column, use);
    }
}

static void give_only(struct sheet_layout *layout, column_rank *rank, enum use use)
{
    size_t equals = 0;
    struct sheet_column *column = best(layout, rank, &equals);
    if (equals == 1) {
        give(layout, column, use);
    }
}

static void give_all(struct sheet_layout *layout, column_rank *rank, enum use use)
{
    for (size_t i = 0; i < layout->width; i++) {
        if (layout->columns[i].use == USE_NONE && rank(layout, &layout->columns[i]) > 0) {
            give(layout, &layout->columns[i], use);
        }
    }
}

static bool holds_scores(const struct sheet_layout *layout, const struct sheet_column *column)
{
    const struct census *cells = &column->census;
    bool other_game = layout->game != NULL || layout->of[USE_GAME] != NULL ||
                      (column->names_game && column->game != NULL);
    return census_mostly(cells, cells->scores + cells->shares) ||
           (other_game && census_mostly(cells, cells->puzzles + cells->times));
}

static int rank_game(const struct sheet_layout *layout, const struct sheet_column *column)
{
    (void)layout;
    const struct census *cells = &column->census;
    enum role role = column->heading.role;
    if (role == ROLE_GAME && census_mostly(cells, cells->text)) {
        return 2;
    }
    return role != ROLE_NAME && role != ROLE_PERSON && role != ROLE_CHANNEL && role != ROLE_OTHER &&
           census_mostly(cells, cells->games);
}

static int rank_date(const struct sheet_layout *layout, const struct sheet_column *column)
{
    (void)layout;
    static const int RANKS[ROLE_NONE + 1] = {
        [ROLE_DATE] = 6,  [ROLE_NUMBER] = 6, [ROLE_PUZZLE] = 6, [ROLE_GAME] = 6,
        [ROLE_STAMP] = 4, [ROLE_TOTAL] = 2,  [ROLE_SOLVED] = 2, [ROLE_NONE] = 2};
    const struct census *cells = &column->census;
    int rank = RANKS[column->heading.role];
    bool were_scores = rank <= 2 && cells->scores >= cells->dates;
    return rank > 0 && census_mostly(cells, cells->dates) && !were_scores
               ? rank + (cells->timed_dates == 0)
               : 0;
}

static bool agrees_with_dates(const struct sheet_layout *layout, const struct sheet_column *column)
{
    size_t near = 0;
    size_t far = 0;
    for (size_t row = layout->block.first; row < layout->block.end;
         row = next_sample(layout, row)) {
        int puzzle = cell_at(layout, row, column).puzzle;
        struct written_date date = cell_read(layout_text(layout, row, USE_DATE)).date;
        if (puzzle >= 0 && date.form == DATE_WHOLE) {
            bool is_near = written_date_orders_near(&date, puzzle, DAYS_OUT_MAX) != 0;
            near += is_near;
            far += !is_near;
        }
    }
    return near > far;
}

/* "Day" or "#" may count the days of a league, so it takes the numbers themselves to tell. */
static int rank_puzzle(const struct sheet_layout *layout, const struct sheet_column *column)
{
    const struct census *cells = &column->census;
    enum role role = column->heading.role;
    bool dated = layout->of[USE_DATE] != NULL;
    bool numbers = role == ROLE_NUMBER || role == ROLE_GAME || role == ROLE_DATE;
    if (!census_mostly(cells, cells->puzzles) ||
        !(numbers || role == ROLE_PUZZLE || role == ROLE_ID || role == ROLE_NONE) ||
        (column->names_game && census_mostly(cells, cells->scores))) {
        return 0;
    }
    if (role == ROLE_PUZZLE && (!dated || census_mostly(cells, cells->likely_puzzles))) {
        return 4;
    }
    if (dated && agrees_with_dates(layout, column)) {
        return 3 + (role == ROLE_PUZZLE);
    }
    if (cells->likely_puzzles < cells->puzzles ||
        (dated && layout->of[USE_DATE]->heading.role == ROLE_DATE)) {
        return 0;
    }
    return numbers ? 2 : role == ROLE_NONE && !dated;
}

static int rank_name(const struct sheet_layout *layout, const struct sheet_column *column)
{
    struct heading heading = column->heading;
    if ((heading.role != ROLE_NAME && heading.role != ROLE_PERSON) || column->census.filled == 0 ||
        (!heading.is_label && holds_scores(layout, column))) {
        return 0;
    }
    return 1 + (heading.role == ROLE_NAME) + 2 * heading.is_label;
}

static int rank_id(const struct sheet_layout *layout, const struct sheet_column *column)
{
    bool ours = layout->of[USE_NAME] != NULL && strcmp(plain_of(column->title).text, "user") == 0;
    return column->census.filled > 0 && (ours || column->heading.role == ROLE_PLAYER_ID);
}

static int rank_surname(const struct sheet_layout *layout, const struct sheet_column *column)
{
    (void)layout;
    return column->heading.role == ROLE_SURNAME && column->heading.is_label &&
           census_mostly(&column->census, column->census.text);
}

static int rank_channel(const struct sheet_layout *layout, const struct sheet_column *column)
{
    (void)layout;
    return column->heading.role == ROLE_CHANNEL && column->heading.is_label;
}

static int rank_text(const struct sheet_layout *layout, const struct sheet_column *column)
{
    const struct census *cells = &column->census;
    if (column->heading.role != ROLE_NONE && !layout->block.days_across) {
        return 0;
    }
    return census_mostly(cells, cells->text) && cells->flags < cells->filled
               ? 2
               : census_mostly(cells, cells->ids);
}

static int rank_score_heading(const struct sheet_layout *layout, const struct sheet_column *column)
{
    (void)layout;
    /* Beside guesses, "Score" may be points. But "Greens in first guess" is no better than it. */
    static const int RANKS[ROLE_NONE + 1][2] = {[ROLE_GUESSES] = {5, 6},
                                                [ROLE_SCORE] = {4, 5},
                                                [ROLE_RESULT] = {2, 3},
                                                [ROLE_POINTS] = {1, 1}};
    return column->census.filled > 0 ? RANKS[column->heading.role][column->heading.is_label] : 0;
}

static int rank_score(const struct sheet_layout *layout, const struct sheet_column *column)
{
    return column->heading.role != ROLE_POINTS && holds_scores(layout, column) &&
                   !census_mostly(&column->census, column->census.shares)
               ? rank_score_heading(layout, column)
               : 0;
}

static int rank_game_score(const struct sheet_layout *layout, const struct sheet_column *column)
{
    return column->names_game && holds_scores(layout, column) &&
           !census_mostly(&column->census, column->census.shares) &&
           (column->game != NULL || layout->of[USE_SCORE] == NULL ||
            layout->of[USE_SCORE]->names_game);
}

/* Beside a column of scores, a share among the notes is a note. */
static int rank_shares(const struct sheet_layout *layout, const struct sheet_column *column)
{
    const struct census *cells = &column->census;
    return layout->of[USE_SCORE] != NULL ? census_mostly(cells, cells->shares) : cells->shares > 0;
}

/* Scores under what may be somebody's name, or under no heading. */
static int rank_loose(const struct sheet_layout *layout, const struct sheet_column *column)
{
    static const bool NAMES[ROLE_NONE + 1] = {
        [ROLE_GUESSES] = true, [ROLE_SCORE] = true,  [ROLE_RESULT] = true, [ROLE_SURNAME] = true,
        [ROLE_NAME] = true,    [ROLE_PERSON] = true, [ROLE_PUZZLE] = true, [ROLE_NONE] = true};
    const struct census *cells = &column->census;
    bool ticks = layout->game == NULL && cells->filled > 2 && cells->flags == cells->filled &&
                 cells->numbers == cells->filled;
    return (NAMES[column->heading.role] || column->heading.may_be_name) &&
           !column->heading.is_label && !column->names_game && !ticks &&
           holds_scores(layout, column);
}

static bool is_extreme(const struct sheet_column *column)
{
    return strcasecmp(column->title, "min") == 0 || strcasecmp(column->title, "max") == 0;
}

/* As "Ada best" is, beside "Ada" or "Ada guesses". */
static bool is_about(const struct sheet_column *column, const struct sheet_column *other)
{
    const char *last = strrchr(column->title, ' ');
    size_t length = last != NULL ? (size_t)(last - column->title) : 0;
    return column->heading.may_be_name && !other->heading.may_be_name && length > 0 &&
           strncasecmp(column->title, other->title, length) == 0 &&
           (other->title[length] == '\0' || role_read(&other->title[length]).is_label);
}

/*
 * Some sheets go on to each player's points or totals, under the same names or as "Ada score"
 * beside "Ada guesses". Min and Max are people, unless both are there.
 */
static int rank_player(const struct sheet_layout *layout, const struct sheet_column *column)
{
    const struct side_game *game = NULL;
    cell_game(column->title, &game);
    if (!rank_loose(layout, column) || column->title[0] == '\0' || game != NULL) {
        return 0;
    }
    for (const struct sheet_column *other = layout->columns;
         other < layout->columns + layout->width; other++) {
        if ((other < column && strcmp(other->title, column->title) == 0) ||
            (column->heading.role == ROLE_SCORE && other->heading.role == ROLE_GUESSES) ||
            is_about(column, other) ||
            (other != column && is_extreme(column) && is_extreme(other))) {
            return 0;
        }
    }
    return 1;
}

static int rank_day(const struct sheet_layout *layout, const struct sheet_column *column)
{
    (void)layout;
    struct cell heading = cell_read(column->title);
    return heading.date.form == DATE_WHOLE || heading.puzzle >= FIRST_LIKELY_PUZZLE;
}

static bool has_flags(const struct sheet_column *column, enum role role)
{
    return column->heading.role == role && census_mostly(&column->census, column->census.flags);
}

static int rank_hard(const struct sheet_layout *layout, const struct sheet_column *column)
{
    (void)layout;
    return has_flags(column, ROLE_HARD);
}

static int rank_failed(const struct sheet_layout *layout, const struct sheet_column *column)
{
    (void)layout;
    return has_flags(column, ROLE_FAILED);
}

/* "Won" is about the day, and not the puzzle, if anybody lost in under six guesses. */
static int rank_solved(const struct sheet_layout *layout, const struct sheet_column *column)
{
    if (!has_flags(column, ROLE_WON) && !has_flags(column, ROLE_RESULT)) {
        return has_flags(column, ROLE_SOLVED) ? 2 : 0;
    }
    for (size_t row = layout->block.first; row < layout->block.end;
         row = next_sample(layout, row)) {
        struct cell cell = cell_at(layout, row, column);
        int score = cell_read(layout_text(layout, row, USE_SCORE)).score;
        if ((cell_flag(&cell) == FLAG_NO || cell_flag(&cell) == FLAG_LOST) && score > 0 &&
            score < SCORE_FAILED - 1) {
            return 0;
        }
    }
    return 1;
}

/* As they do where each row is one player's. */
static bool days_repeat(const struct sheet_layout *layout)
{
    bool seen[DAYS_SEEN] = {0};
    size_t days = 0;
    size_t repeats = 0;
    enum use use = layout->of[USE_PUZZLE] != NULL ? USE_PUZZLE : USE_DATE;
    for (size_t row = layout->block.first; row < layout->block.end;
         row = next_sample(layout, row)) {
        struct cell cell = cell_read(layout_text(layout, row, use));
        int day = cell.date.days[cell.date.days[DAY_FIRST] < 0];
        day = day >= 0 ? day : cell.date.days[YEAR_FIRST];
        day = cell.date.form == DATE_WHOLE ? day : cell.puzzle;
        if (day >= 0 && day < DAYS_SEEN) {
            days++;
            repeats += seen[day];
            seen[day] = true;
        }
    }
    return 4 * repeats > days;
}

static void refuse(struct sheet_layout *layout, enum trouble trouble,
                   const struct sheet_column *column)
{
    if (layout->trouble == TROUBLE_NONE) {
        layout->trouble = trouble;
        layout->subject = column != NULL ? column->title : NULL;
    }
}

/* The best column of scores, unless it is a short summary beside a column for each player. */
static struct sheet_column *best_score(const struct sheet_layout *layout, size_t *equals)
{
    size_t loose_count = 0;
    const struct sheet_column *loose = best(layout, rank_loose, &loose_count);
    struct sheet_column *score = best(layout, rank_score, equals);
    bool aside = score != NULL && loose_count > 1 &&
                 2 * score->census.filled <= loose->census.filled && !days_repeat(layout);
    return aside ? NULL : score;
}

/* False if the players may be across the top instead. */
static bool find_long_scores(struct sheet_layout *layout)
{
    size_t equals = 0;
    size_t loose_count = 0;
    struct sheet_column *loose = best(layout, rank_loose, &loose_count);
    struct sheet_column *score = best_score(layout, &equals);
    if (score != NULL && !score->names_game) {
        give(layout, score, USE_SCORE);
        if (equals > 1) {
            refuse(layout, TROUBLE_WHICH_SCORE, score);
        }
    }
    give_all(layout, rank_game_score, USE_SCORE);
    if (layout->of[USE_SCORE] == NULL && loose_count > 1 && !days_repeat(layout) &&
        layout->block.header != NO_ROW) {
        return false;
    }
    give_all(layout, rank_shares, USE_SHARES);
    if (layout->of[USE_SCORE] != NULL || layout->of[USE_SHARES] != NULL) {
        return true;
    }
    score = best(layout, rank_score_heading, &equals);
    if (score != NULL && !has_flags(score, ROLE_RESULT)) {
        refuse(layout, TROUBLE_NOT_GUESSES, score);
    } else if (loose_count == 1) {
        give(layout, loose, USE_SCORE);
    } else {
        refuse(layout, loose != NULL ? TROUBLE_WHICH_SCORE : TROUBLE_NO_SCORES, loose);
    }
    return true;
}

static void recognise_wide(struct sheet_layout *layout)
{
    size_t equals = 0;
    const struct sheet_column *score = best_score(layout, &equals);
    bool one_persons = (score != NULL && score->heading.is_label) ||
                       best(layout, rank_game_score, &equals) != NULL;
    bool unnamed_rows = best(layout, rank_text, &equals) != NULL && layout->of[USE_GAME] == NULL &&
                        days_repeat(layout);
    bool any =
        best(layout, rank_loose, &equals) != NULL || best(layout, rank_shares, &equals) != NULL;
    layout->shape = SHAPE_DAYS_DOWN;
    give_all(layout, rank_player, USE_SCORE);
    if (one_persons || unnamed_rows || layout->of[USE_SCORE] == NULL) {
        refuse(layout, one_persons || any ? TROUBLE_NO_PLAYERS : TROUBLE_NO_SCORES, NULL);
    }
}

static bool has_shares(const struct sheet_layout *layout)
{
    for (size_t i = 0; i < layout->width; i++) {
        const struct sheet_column *column = &layout->columns[i];
        if (column->use == USE_SHARES || (column->use == USE_SCORE && column->census.shares > 0)) {
            return true;
        }
    }
    return false;
}

/* In a CSV, a bare 1,298 is two cells, and moves the rest of its row along. */
static bool is_split(const struct sheet_layout *layout, size_t row, const struct sheet_column *days)
{
    const char *next = table_cell(layout->table, row, days->index + 1);
    return table_width(layout->table, row) > table_width(layout->table, layout->block.header) &&
           strcmp(table_cell(layout->table, row, days->index), "1") == 0 && strlen(next) == 3 &&
           strspn(next, "0123456789") == 3;
}

/* Refuses what would put scores on other days than their own. */
static void check_days(struct sheet_layout *layout, const struct sheet_column *days)
{
    const struct sheet_column *again = days + 1;
    const struct sheet_column *end = layout->columns + layout->width;
    while (again < end && strcmp(again->title, days->title) != 0) {
        again++;
    }
    for (size_t row = layout->block.first; row < layout->block.end; row++) {
        const char *own = table_cell(layout->table, row, days->index);
        const char *other = again < end ? table_cell(layout->table, row, again->index) : "";
        if (days->heading.role == ROLE_PUZZLE && is_split(layout, row, days)) {
            refuse(layout, TROUBLE_SPLIT_NUMBER, days);
        } else if (days->use != USE_NONE && again < end && own[0] != '\0' &&
                   2 * again->census.filled > days->census.filled && strcmp(own, other) != 0 &&
                   plain_is_digit(other[0])) {
            refuse(layout, TROUBLE_SIDE_BY_SIDE, days);
        }
    }
}

/* A merged cell gives its day on the first of its rows alone. */
static bool days_are_merged(const struct sheet_layout *layout)
{
    size_t dayless = 0;
    for (size_t row = layout->block.first; row < layout->block.end; row++) {
        dayless += layout_text(layout, row, USE_DATE)[0] == '\0' &&
                   layout_text(layout, row, USE_PUZZLE)[0] == '\0';
    }
    return 3 * dayless >= layout->block.end - layout->block.first && !days_repeat(layout);
}

static void find_days(struct sheet_layout *layout)
{
    give_best(layout, rank_date, USE_DATE);
    give_only(layout, rank_puzzle, USE_PUZZLE);
    for (const struct sheet_column *column = layout->columns;
         column < layout->columns + layout->width; column++) {
        if (column->title[0] != '\0' &&
            (column->use == USE_DATE || column->heading.role == ROLE_PUZZLE)) {
            check_days(layout, column);
        }
    }
}

static void refuse_dayless(struct sheet_layout *layout)
{
    layout->trouble = TROUBLE_NO_DAYS;
    for (size_t i = 0; i < layout->width; i++) {
        const struct census *cells = &layout->columns[i].census;
        layout->trouble = census_mostly(cells, cells->yearless) && cells->scores < cells->yearless
                              ? TROUBLE_NO_YEAR
                              : layout->trouble;
    }
}

static void recognise_days_down(struct sheet_layout *layout)
{
    find_days(layout);
    give_best(layout, rank_name, USE_NAME);
    give_best(layout, rank_id, USE_ID);
    bool dated = layout->of[USE_DATE] != NULL || layout->of[USE_PUZZLE] != NULL;
    if (layout->of[USE_NAME] == NULL && layout->of[USE_ID] == NULL &&
        (layout->block.header == NO_ROW || !dated || days_repeat(layout))) {
        give_only(layout, rank_text, USE_NAME);
    }
    if ((layout->of[USE_NAME] != NULL || layout->of[USE_ID] != NULL) && find_long_scores(layout)) {
        give_best(layout, rank_surname, USE_SURNAME);
        give_best(layout, rank_channel, USE_CHANNEL);
        give_best(layout, rank_score, USE_SECOND_SCORE);
        give_best(layout, rank_hard, USE_HARD);
        give_best(layout, rank_failed, USE_FAILED);
        give_best(layout, rank_solved, USE_SOLVED);
        layout->merged_days = days_are_merged(layout);
    } else {
        for (size_t i = 0; i < layout->width; i++) {
            enum use use = layout->columns[i].use;
            layout->columns[i].use = use == USE_NAME || use == USE_ID ? USE_NONE : use;
        }
        layout->of[USE_NAME] = layout->of[USE_ID] = NULL;
        recognise_wide(layout);
    }
    if (!dated && !has_shares(layout) && layout->trouble != TROUBLE_NO_SCORES &&
        layout->trouble != TROUBLE_SPLIT_NUMBER) {
        refuse_dayless(layout);
    }
}

static void recognise_days_across(struct sheet_layout *layout)
{
    layout->shape = SHAPE_DAYS_ACROSS;
    give_all(layout, rank_day, USE_SCORE);
    give_best(layout, rank_name, USE_NAME);
    if (layout->of[USE_NAME] == NULL) {
        give_best(layout, rank_text, USE_NAME);
    }
    give_best(layout, rank_surname, USE_SURNAME);
    if (layout->of[USE_SCORE] == NULL || layout->of[USE_NAME] == NULL) {
        refuse(layout, layout->of[USE_SCORE] == NULL ? TROUBLE_NO_YEAR : TROUBLE_NO_PLAYERS, NULL);
    }
}

/* Wordle has fives and sixes, few ones and no noughts: unlike other games, points or places. */
static void judge_scores(struct sheet_layout *layout)
{
    struct census all = {0};
    for (const struct sheet_column *column = layout->columns;
         column < layout->columns + layout->width; column++) {
        if (column->use == USE_SCORE && !column->names_game && layout->of[USE_GAME] == NULL) {
            all.filled += column->census.filled - column->census.shares;
            all.times += column->census.times;
            all.low += column->census.low;
            all.ones += column->census.ones;
            all.high += column->census.high;
            all.with_sign += column->census.with_sign;
        }
    }
    bool titled = layout->block.naming == GAME_MENTIONED && layout->block.game != NULL;
    layout->unlike_wordle = census_mostly(&all, all.times) || 20 * all.high < all.low ||
                            (all.ones > LUCKY_ONES_MAX && all.ones > all.high * 3 / 4) ||
                            (titled && all.filled > 0);
    if (layout->game == NULL && 20 * all.high < all.with_sign && 10 * all.with_sign > all.filled) {
        refuse(layout, TROUBLE_AGAINST_PAR, NULL);
    }
    if (layout->block.of_points && layout->shape != SHAPE_LONG) {
        refuse(layout, TROUBLE_POINTS, NULL);
    }
}

void layout_recognise(struct sheet_layout *layout)
{
    take_census(layout);
    give_best(layout, rank_game, USE_GAME);
    if (layout->block.days_across) {
        recognise_days_across(layout);
    } else {
        recognise_days_down(layout);
    }
    judge_scores(layout);
}
