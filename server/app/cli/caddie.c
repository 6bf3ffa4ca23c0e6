/* wordle-golf caddie: a review in a terminal. */
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/caddie/typed_guesses.h"
#include "server/app/cli/cli.h"
#include "server/app/cli/word_file.h"
#include "server/base/json.h"
#include "server/features/caddie/review_text.h"

enum argument {
    ARGUMENT_HARD,
    ARGUMENT_JSON,
    ARGUMENT_ANSWER,
    ARGUMENT_OPENER,
    ARGUMENT_ANSWERS,
    ARGUMENT_GUESSES,
    ARGUMENT_COUNT,
};

/* False once it has printed what is wrong. */
static bool read_words(const char *text, struct typed_guesses *typed)
{
    struct phrase phrase;
    bool whole = phrase_split(&phrase, text, strlen(text));
    *typed = typed_guesses_read(&phrase, 0, DATES_UNEXPECTED);
    if (!whole || typed->count > REVIEW_ROWS_MAX) {
        return cli_fail(false, "a game has at most %d guesses", REVIEW_ROWS_MAX);
    }
    if (typed->rest[0] != '\0') {
        return cli_fail(false, "'%.*s' is not a word of five letters from A to Z",
                        (int)strcspn(typed->rest, " "), typed->rest);
    }
    return true;
}

static bool read_word(const char *option, const char *text, struct word *word)
{
    struct typed_guesses typed;
    if (!read_words(text, &typed)) {
        return false;
    }
    *word = typed.words[0];
    return typed.count == 1 || cli_fail(false, "%s takes one word", option);
}

static bool read_game(const char *words, const char *answer, struct played_game *game)
{
    struct typed_guesses typed;
    if (!read_words(words, &typed)) {
        return false;
    }
    if (typed.count == 0) {
        return cli_fail(false, "give the guesses in order, as in: wordle-golf caddie crane moist "
                               "lousy");
    }
    game->count = typed.count;
    game->answer = typed.words[typed.count - 1];
    memcpy(game->guesses, typed.words, (size_t)typed.count * sizeof *game->guesses);
    if (answer != NULL && !read_word("--answer", answer, &game->answer)) {
        return false;
    }
    int winning_row = played_game_winning_row(game);
    return winning_row >= game->count - 1 ||
           cli_fail(false, "guess %d, %s, is the answer, so no guess can follow it",
                    winning_row + 1, game->answer.letters);
}

static json_t *json_of_row(const struct review_row *row, bool judged)
{
    json_t *json = json_pack("{s:s, s:i}", "word", row->word.letters, "left", row->left);
    if (judged) {
        json_object_update_new(json,
                               json_pack("{s:s?, s:f, s:f}", "best",
                                         row->best.letters[0] != '\0' ? row->best.letters : NULL,
                                         "strokes_lost", row->strokes_lost, "luck", row->luck));
    }
    return json;
}

static json_t *json_of_review(const struct review *review)
{
    json_t *rows = json_array();
    for (int i = 0; i < review->count; i++) {
        json_array_append_new(rows, json_of_row(&review->rows[i], i > 0));
    }
    json_t *score = NULL;
    if (review->solved || review->count == SHARE_GUESSES_MAX) {
        score = json_integer(review->solved ? review->count : SCORE_FAILED);
    }
    return json_pack("{s:o?, s:f, s:f, s:f, s:o}", "score", score, "expected", review->expected,
                     "strokes_lost", review->strokes_lost, "luck", review->luck, "guesses", rows);
}

/* Takes over `json`. */
static void add_json(struct buffer *out, json_t *json)
{
    json_write(out, json);
    json_decref(json);
}

static int add_review(struct buffer *out, const struct word_lists *lists, const char *words,
                      const char *const *given)
{
    struct played_game game = {.hard = given[ARGUMENT_HARD] != NULL};
    if (!read_game(words, given[ARGUMENT_ANSWER], &game)) {
        return EXIT_USAGE;
    }
    struct review review = review_game(lists, &game);
    if (given[ARGUMENT_JSON] != NULL) {
        add_json(out, json_of_review(&review));
    } else {
        review_text_add(out, &review, FOR_TERMINAL);
    }
    return EXIT_SUCCESS;
}

static int add_opener(struct buffer *out, const struct word_lists *lists, const char *words,
                      const char *const *given)
{
    struct word opener;
    if (*words != '\0' || given[ARGUMENT_ANSWER] != NULL) {
        return cli_fail(EXIT_USAGE,
                        "--opener is about every game, so it takes no guesses or answer");
    }
    if (!read_word("--opener", given[ARGUMENT_OPENER], &opener)) {
        return EXIT_USAGE;
    }
    double mean = review_opener(lists, opener, given[ARGUMENT_HARD] != NULL);
    if (given[ARGUMENT_JSON] != NULL) {
        add_json(out, json_pack("{s:s, s:f}", "opener", opener.letters, "mean", mean));
    } else {
        buffer_printf(out, "Opening with %s, best play averages %.4f.",
                      review_text_capitals(opener).letters, mean);
    }
    return EXIT_SUCCESS;
}

static int run(const char *words, const char *const *given)
{
    struct arena arena = {0};
    struct buffer out = {0};
    struct word_lists lists = word_lists_daily(&arena);
    const char *answers = given[ARGUMENT_ANSWERS];
    const char *guesses = given[ARGUMENT_GUESSES];
    int status = EXIT_FAILURE;
    if ((answers == NULL || word_file_read_answers(&arena, answers, &lists)) &&
        (guesses == NULL || word_file_read_guesses(&arena, guesses, &lists))) {
        word_file_allow_answers(&arena, &lists);
        status =
            (given[ARGUMENT_OPENER] != NULL ? add_opener : add_review)(&out, &lists, words, given);
    }
    if (status == EXIT_SUCCESS && (puts(buffer_text(&out)) < 0 || fflush(stdout) != 0)) {
        status = cli_fail(EXIT_FAILURE, "cannot write the review: %s", strerror(errno));
    }
    buffer_release(&out);
    arena_release(&arena);
    return status;
}

int cli_caddie(int argc, char **argv)
{
    static const struct option OPTIONS[] = {
        {"hard", no_argument, NULL, ARGUMENT_HARD},
        {"json", no_argument, NULL, ARGUMENT_JSON},
        {"answer", required_argument, NULL, ARGUMENT_ANSWER},
        {"opener", required_argument, NULL, ARGUMENT_OPENER},
        {"answers", required_argument, NULL, ARGUMENT_ANSWERS},
        {"guesses", required_argument, NULL, ARGUMENT_GUESSES},
        {0},
    };
    const char *given[ARGUMENT_COUNT] = {0};
    for (int option = 0; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        if (option == '?') {
            return EXIT_USAGE;
        }
        given[option] = optarg != NULL ? optarg : "";
    }
    struct buffer words = {0};
    for (int i = optind; i < argc; i++) {
        buffer_printf(&words, "%s ", argv[i]);
    }
    int status = run(buffer_text(&words), given);
    buffer_release(&words);
    return status;
}
