/* wordle-golf caddie: a review in a terminal. */
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/caddie/typed_guesses.h"
#include "server/app/cli/cli.h"
#include "server/base/json.h"
#include "server/features/caddie/review_text.h"

enum {
    FILE_BYTES_MAX = 1024 * 1024
};

static const double WEIGHT_LEAST = 1e-15;
static const double WEIGHT_MOST = 1e15;

/* A word on each line, and perhaps a weight after it. */
struct word_file {
    struct weighted_word *words; /* in the file's order, each once */
    size_t count;
    json_t *weights; /* by word */
};

enum argument {
    ARGUMENT_HARD,
    ARGUMENT_JSON,
    ARGUMENT_ANSWER,
    ARGUMENT_OPENER,
    ARGUMENT_ANSWERS,
    ARGUMENT_GUESSES,
    ARGUMENT_COUNT,
};

/* NULL once it has printed why. */
static char *read_text(struct arena *arena, const char *path)
{
    FILE *file = fopen(path, "rbe");
    char *text = arena_new(arena, FILE_BYTES_MAX + 2, 1);
    size_t length = file != NULL ? fread(text, 1, FILE_BYTES_MAX + 1, file) : 0;
    const char *trouble = NULL;
    if (file == NULL || ferror(file)) {
        trouble = strerror(errno);
    } else if (length > FILE_BYTES_MAX) {
        trouble = "it is over 1 MiB";
    } else if (strlen(text) < length) {
        trouble = "it is not plain text in UTF-8 (save it so if it is UTF-16)";
    }
    if (file != NULL) {
        fclose(file);
    }
    if (trouble != NULL) {
        cli_fail(0, "cannot read %s: %s", path, trouble);
    }
    return trouble == NULL ? text : NULL;
}

/* Returns what is wrong with the line, or NULL. */
static const char *add_line(struct word_file *file, const char *line, size_t length)
{
    struct phrase phrase;
    bool whole = phrase_split(&phrase, line, length);
    if (whole && phrase.count == 0) {
        return NULL;
    }
    struct typed_guesses typed = typed_guesses_read(&phrase, 0, DATES_UNEXPECTED);
    char *end = typed.rest;
    double weight = *end != '\0' ? strtod(typed.rest, &end) : 1;
    if (typed.count != 1 || *end != '\0') {
        return "expected a word of five letters, and at most a weight after it";
    }
    if (!(weight >= WEIGHT_LEAST && weight <= WEIGHT_MOST)) {
        return "a weight must be above 0, from 1e-15 to 1e15";
    }
    const json_t *earlier = json_object_get(file->weights, typed.words[0].letters);
    if (earlier != NULL) {
        return json_real_value(earlier) == weight ? NULL
                                                  : "this word came earlier with another weight";
    }
    if (file->count == REVIEW_LIST_MAX) {
        return "a list may have at most 20,000 words";
    }
    json_object_set_new(file->weights, typed.words[0].letters, json_real(weight));
    file->words[file->count++] = (struct weighted_word){typed.words[0], weight};
    return NULL;
}

/* It has no words if it has printed what is wrong. */
static struct word_file read_file(struct arena *arena, const char *path)
{
    const char *text = read_text(arena, path);
    if (text == NULL) {
        return (struct word_file){0};
    }
    struct word_file file = {.words = arena_new(arena, REVIEW_LIST_MAX, sizeof *file.words),
                             .weights = json_object()};
    const char *trouble = NULL;
    int line = 0;
    for (; *text != '\0' && trouble == NULL; line++) {
        size_t length = strcspn(text, "\r\n");
        trouble = add_line(&file, text, length);
        text += length + (text[length] == '\r');
        text += *text == '\n';
    }
    json_decref(file.weights);
    if (trouble != NULL) {
        cli_fail(0, "%s, line %d: %s", path, line, trouble);
        return (struct word_file){0};
    }
    if (file.count == 0) {
        cli_fail(0, "%s has no words", path);
    }
    return file;
}

/* Each of these two replaces a list with a file's. False once it has printed what is wrong. */
static bool read_answers(struct arena *arena, const char *path, struct word_lists *lists)
{
    struct word_file file = read_file(arena, path);
    lists->answers = file.words;
    lists->answer_count = file.count;
    return file.count > 0;
}

static bool read_guesses(struct arena *arena, const char *path, struct word_lists *lists)
{
    struct word_file file = read_file(arena, path);
    struct word *guesses = arena_new(arena, file.count, sizeof *guesses);
    for (size_t i = 0; i < file.count; i++) {
        guesses[i] = file.words[i].word;
    }
    lists->guesses = guesses;
    lists->guess_count = file.count;
    return file.count > 0;
}

/* Adds the answers that the guesses lack, since one that is ruled out may be the best shot. */
static void allow_answers(struct arena *arena, struct word_lists *lists)
{
    struct word *guesses =
        arena_new(arena, lists->guess_count + lists->answer_count, sizeof *guesses);
    json_t *listed = json_object();
    for (size_t i = 0; i < lists->guess_count; i++) {
        guesses[i] = lists->guesses[i];
        json_object_set_new(listed, guesses[i].letters, json_true());
    }
    for (size_t i = 0; i < lists->answer_count; i++) {
        if (json_object_get(listed, lists->answers[i].word.letters) == NULL) {
            guesses[lists->guess_count++] = lists->answers[i].word;
        }
    }
    lists->guesses = guesses;
    json_decref(listed);
}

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
    if ((answers == NULL || read_answers(&arena, answers, &lists)) &&
        (guesses == NULL || read_guesses(&arena, guesses, &lists))) {
        allow_answers(&arena, &lists);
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
