#include "core/import/cell.h"

#include <stdlib.h>

#include "core/shares/share.h"
#include "core/side/scores.h"
#include "core/text/character.h"

enum {
    PUZZLE_NUMBER_MAX = 9999,
    GROUP_DIGITS = 3,
};

static const char DIGITS[] = "0123456789";
static const char NOT_PLAYED[] = "n/a|#n/a|na|na n|nan|null|none|dnp|absent|away|skip|skipped|";
static const char FAILURES[] = "x|f|fail|failed|failure|dnf|lost|loss|bust|";

static bool is_listed(const char *list, const char *text)
{
    return plain_is_listed(list, text, strlen(text));
}

/* `4`, `-1`, `3,86`, `4.00E+00`, `1,298`, `#1298` or `Wordle 1 298`. */
static bool read_number(struct cell *cell)
{
    const char *at = cell->plain.text;
    for (size_t length = 0;
         plain_is_listed("wordle|puzzle|day|no|nr|", at, length = plain_word_length(at));) {
        at += length + strspn(at + length, " .");
    }
    at += strspn(at, "#' ");
    bool labelled = at != cell->plain.text && at[-1] != '\'';
    size_t whole = (*at == '-') + strspn(at + (*at == '-'), DIGITS);
    bool parted = at[whole] != '\0' && strchr(".,' ", at[whole]) != NULL;
    size_t rest = parted ? strspn(at + whole + 1, DIGITS) : 0;
    bool decimal = !parted || at[whole] == '.' || at[whole] == ',';
    bool grouped = whole == 1 && rest == GROUP_DIGITS;
    const char *end = &at[whole + parted + rest];
    if (end[0] == 'e' && (end[1] == '+' || end[1] == '0') && strlen(end) <= 4) {
        end += 2 + strspn(end + 2, DIGITS);
        grouped = false;
    }
    if (whole == 0 || !plain_is_digit(at[whole - 1]) || *end != '\0' || !(decimal || grouped)) {
        return false;
    }
    char digits[PLAIN_SIZE];
    memcpy(digits, at, strlen(at) + 1);
    digits[whole] = (char)(parted ? '.' : digits[whole]);
    double number = strtod(digits, NULL);
    double puzzle = grouped ? (double)(int)(number * 1000 + 0.5) : number;
    cell->number = decimal ? number : puzzle;
    if (puzzle >= 0 && puzzle <= PUZZLE_NUMBER_MAX && puzzle == (int)puzzle) {
        cell->puzzle = (int)puzzle;
    }
    cell->date = written_date_of_number(number);
    if (labelled || cell->date.form != DATE_NONE) {
        cell->score = cell->date.guesses;
    } else if (cell->number >= 1) {
        cell->score = cell->number > 6 ? SCORE_FAILED : (int)number * (number == (int)number);
    }
    return true;
}

static bool read_guesses(struct cell *cell)
{
    const char *at = cell->plain.text;
    size_t length = plain_word_length(at);
    int score = plain_is_listed(FAILURES, at, length) ? SCORE_FAILED : 0;
    if (*at >= '1' && *at <= '7') {
        score = *at - '0';
        length = 1;
    }
    at += length + strspn(at + length, " ");
    if (*at == '/' && at[1 + (at[1] == ' ')] == '6') {
        at += 2 + (at[1] == ' ');
    }
    cell->hard = strchr(at, '*') != NULL;
    cell->score = at[strspn(at, " *.")] == '\0' ? score : 0;
    return cell->score > 0;
}

static bool is_time(const char *plain)
{
    return plain_is_digit(*plain) && strchr(plain, ':') != NULL &&
           plain[strspn(plain, "0123456789:")] == '\0';
}

struct cell cell_read(const char *text)
{
    struct cell cell = {.plain = plain_of(text), .puzzle = -1};
    const char *plain = cell.plain.text;
    if (plain[strspn(plain, "-. ")] == '\0' || is_listed(NOT_PLAYED, plain)) {
        cell.kind = CELL_BLANK;
    } else if (read_number(&cell)) {
        cell.kind = CELL_NUMBER;
    } else if (read_guesses(&cell)) {
        cell.kind = CELL_GUESSES;
    } else if (is_time(plain)) {
        cell.kind = CELL_TIME;
    } else {
        cell.date = written_date_read(plain);
        cell.kind = cell.date.form != DATE_NONE ? CELL_DATE : CELL_TEXT;
        cell.score = cell.date.guesses;
    }
    return cell;
}

bool cell_is_usual_score(const struct cell *cell)
{
    return cell->score > 0 && (cell->score < SCORE_FAILED || cell->number <= SCORE_FAILED);
}

bool cell_side_score(const struct cell *cell, const struct side_game *game, int *score)
{
    const char *plain = cell->plain.text;
    if (cell->kind == CELL_NUMBER) {
        bool whole = cell->number >= -1 && cell->number <= SIDE_SECONDS_MAX &&
                     cell->number == (int)cell->number;
        *score = whole ? (int)cell->number : 0;
        return whole && side_score_fits(game, *score);
    }
    /* A spreadsheet takes 1:39 for the time of day, and saves 01:39:00. */
    const char *last = strrchr(plain, ':');
    bool resaved = last != strchr(plain, ':') && strcmp(last, ":00") == 0;
    return side_typed_score(game, plain, score) && !(resaved && *score >= 10 * 60);
}

enum cell_flag cell_flag(const struct cell *cell)
{
    static const char *const WORDS[] = {
        [FLAG_YES] = ("true|t|yes|y|1|1.0|x|*|hard|hard mode|wahr|vrai|verdadero|verdadeiro|vero|"
                      "waar|sant|ja|oui|s?|si|"),
        [FLAG_NO] = "false|f|no|n|0|0.0|normal|easy|falsch|faux|falso|onwaar|falskt|nein|non|",
        [FLAG_WON] = "win|won|w|solved|success|",
        [FLAG_LOST] = "loss|lost|lose|l|fail|failed|failure|dnf|unsolved|",
    };
    for (enum cell_flag flag = FLAG_YES; flag <= FLAG_LOST; flag++) {
        if (is_listed(WORDS[flag], cell->plain.text)) {
            return flag;
        }
    }
    return FLAG_UNKNOWN;
}

enum game_naming cell_game(const char *text, const struct side_game **game)
{
    static const char AROUND[] = "the|nyt|daily|crossword|linked|in|linkedin|score|scores|result|"
                                 "results|time|times|guesses|mistakes|hints|";
    struct plain plain = plain_of(text);
    for (const struct side_game *side = SIDE_GAMES; side < SIDE_GAMES + SIDE_GAME_COUNT; side++) {
        if ((uint8_t)plain.text[0] == character_lower((uint8_t)side->title[0]) &&
            strcmp(plain.text, plain_of(side->title).text) == 0) {
            *game = side; /* "Mini Sudoku" is not two games */
            return GAME_NAMED;
        }
    }
    size_t named = 0;
    bool other = false;
    for (char *at = plain.text; *at != '\0';) {
        size_t length = plain_word_length(at);
        char word[PLAIN_SIZE] = "";
        memcpy(word, at, length);
        const struct side_game *side = side_game_named(word);
        if (side != NULL || strcmp(word, "wordle") == 0) {
            *game = named++ == 0 || side == NULL ? side : *game;
        } else {
            other |= length > 0 ? !plain_is_listed(AROUND, at, length) : plain_is_digit(*at);
        }
        at += length > 0 ? length : 1;
    }
    if (named == 0) {
        return GAME_UNNAMED;
    }
    return named > 1 || other ? GAME_MENTIONED : GAME_NAMED;
}
