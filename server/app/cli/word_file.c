#include "server/app/cli/word_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/caddie/typed_guesses.h"
#include "server/app/cli/cli.h"
#include "server/base/json.h"

enum {
    FILE_BYTES_MAX = 1024 * 1024
};

static const double WEIGHT_LEAST = 1e-15;
static const double WEIGHT_MOST = 1e15;

struct word_file {
    struct weighted_word *words; /* in the file's order, each once */
    size_t count;
    json_t *weights; /* by word */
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

bool word_file_read_answers(struct arena *arena, const char *path, struct word_lists *lists)
{
    struct word_file file = read_file(arena, path);
    lists->answers = file.words;
    lists->answer_count = file.count;
    return file.count > 0;
}

bool word_file_read_guesses(struct arena *arena, const char *path, struct word_lists *lists)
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

void word_file_allow_answers(struct arena *arena, struct word_lists *lists)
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
