#include "core/caddie/typed_guesses.h"

#include <stdio.h>
#include <string.h>

static const char DIGITS[] = "0123456789";
static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyz";

/* As in "3" or "3rd", and not "2015". */
static bool is_day_of_month(const char *word)
{
    size_t digits = strspn(word, DIGITS);
    return digits > 0 && digits <= 2 && strspn(&word[digits], "stndrh") == strlen(&word[digits]);
}

static bool is_month_of_date(const struct phrase *phrase, size_t index)
{
    const char *word = phrase_word(phrase, index);
    return (strcmp(word, "march") == 0 || strcmp(word, "april") == 0) &&
           ((index > 0 && is_day_of_month(phrase_word(phrase, index - 1))) ||
            is_day_of_month(phrase_word(phrase, index + 1)));
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

/* False if that makes too many words. The comma of a number such as 2,015 stays. */
static bool split_at_commas(struct phrase *phrase, const char *words)
{
    char text[PHRASE_SIZE];
    snprintf(text, sizeof text, "%s", words);
    for (char *comma = strchr(text, ','); comma != NULL; comma = strchr(comma + 1, ',')) {
        *comma = comma > text && is_digit(comma[-1]) && is_digit(comma[1]) ? ',' : ' ';
    }
    return phrase_split(phrase, text, strlen(text));
}

static void add_to_rest(struct typed_guesses *typed, const char *text)
{
    size_t used = strlen(typed->rest);
    snprintf(&typed->rest[used], sizeof typed->rest - used, "%s%s", used > 0 ? " " : "", text);
}

struct typed_guesses typed_guesses_read(const struct phrase *phrase, size_t first, enum dates dates)
{
    struct typed_guesses typed = {0};
    struct phrase words;
    if (!split_at_commas(&words, phrase_rest(phrase, first))) {
        add_to_rest(&typed, phrase_rest(phrase, first));
    }
    for (size_t i = 0; i < words.count; i++) {
        const char *word = phrase_word(&words, i);
        if (strlen(word) == WORD_LENGTH && strspn(word, LETTERS) == WORD_LENGTH &&
            !(dates == DATES_EXPECTED && is_month_of_date(&words, i))) {
            memcpy(typed.words[typed.count++].letters, word, WORD_LENGTH);
        } else {
            add_to_rest(&typed, word);
        }
    }
    return typed;
}

int played_game_winning_row(const struct played_game *game)
{
    int row = 0;
    while (row < game->count && !dictionary_same_word(game->guesses[row], game->answer)) {
        row++;
    }
    return row;
}

struct marks grid_marks(const struct grid *grid, int row)
{
    struct marks marks;
    for (int i = 0; i < WORD_LENGTH; i++) {
        marks.at[i] = (enum mark)(MARK_MISS + grid->digits[row * WORD_LENGTH + i] - '0');
    }
    return marks;
}

struct misfit typed_guesses_fit(const struct typed_guesses *typed, const struct share *share,
                                struct played_game *game)
{
    bool failed = share->score == SCORE_FAILED;
    int rows = failed ? SHARE_GUESSES_MAX : share->score;
    if (typed->count != rows + failed) {
        return (struct misfit){.kind = typed->count == rows ? MISFIT_NO_ANSWER : MISFIT_COUNT};
    }
    *game = (struct played_game){
        .count = rows, .answer = typed->words[typed->count - 1], .hard = share->hard};
    memcpy(game->guesses, typed->words, (size_t)rows * sizeof *game->guesses);
    int winning_row = played_game_winning_row(game);
    if (winning_row < rows - !failed) {
        return (struct misfit){MISFIT_SOLVED_EARLY, winning_row};
    }
    bool has_grid = strlen(share->grid.digits) == (size_t)rows * WORD_LENGTH;
    for (int row = 0; has_grid && row < rows; row++) {
        struct marks shown = grid_marks(&share->grid, row);
        struct marks marks = marks_for(game->guesses[row], game->answer);
        if (memcmp(&marks, &shown, sizeof marks) != 0) {
            return (struct misfit){MISFIT_MARKS, row};
        }
    }
    return (struct misfit){.kind = MISFIT_NONE};
}
