#include "server/archive/document.h"

#include <string.h>
#include <sys/mman.h>

enum {
    /* The file, its channels, a channel and its lists. What is in those is small. */
    STEPPED_DEPTH = 4,
    RESIDENT_BYTES_MAX = 4 * 1024 * 1024,
    VALUE_FLAGS =
        JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL,
};

static void count_read(struct document *document, size_t bytes)
{
    document->bytes_read += bytes;
    if (document->mapped && document->bytes_read > RESIDENT_BYTES_MAX) {
        document->bytes_read = 0;
        (void)madvise((void *)document->text, document->length, MADV_DONTNEED);
    }
}

static size_t start_of(const struct document *document)
{
    static const char MARK[] = "\xEF\xBB\xBF";
    size_t size = strlen(MARK);
    return document->length >= size && memcmp(document->text, MARK, size) == 0 ? size : 0;
}

char document_peek(const struct document *document, size_t *at)
{
    for (*at = *at == 0 ? start_of(document) : *at; *at < document->length; ++*at) {
        char next = document->text[*at];
        if (next != ' ' && next != '\t' && next != '\r' && next != '\n') {
            return next;
        }
    }
    return '\0';
}

static json_t *load(struct document *document, size_t *at, json_error_t *error)
{
    json_t *value = json_loadb(document->text + *at, document->length - *at, VALUE_FLAGS, error);
    size_t taken = error->position > 0 ? (size_t)error->position : 0;
    *at += taken;
    count_read(document, taken);
    return value;
}

json_t *document_take_value(struct document *document, size_t *at)
{
    json_error_t error;
    json_t *value = load(document, at, &error);
    document->malformed |= value == NULL;
    return value;
}

void document_skip_container(struct document *document, size_t *at)
{
    const char *text = document->text;
    size_t place = *at;
    bool quoted = false;
    size_t depth = 0;
    do {
        char next = text[place++];
        if (next == '"') {
            quoted = !quoted;
        } else if (quoted) {
            place += next == '\\' && place < document->length;
        } else if (next == '[' || next == '{') {
            depth++;
        } else if (next == ']' || next == '}') {
            depth--;
            count_read(document, place - *at);
            *at = place;
        }
    } while (depth > 0 && place < document->length);
    *at = place;
}

static bool take_mark(const struct document *document, size_t *at, char wanted)
{
    bool found = document_peek(document, at) == wanted;
    *at += found;
    return found;
}

bool document_next_item(struct document *document, size_t *at, bool first, char closing)
{
    bool opened = first && take_mark(document, at, closing == '}' ? '{' : '[');
    if (document->malformed || take_mark(document, at, closing)) {
        return false;
    }
    document->malformed = !opened && !take_mark(document, at, ',');
    return !document->malformed;
}

json_t *document_take_name(struct document *document, size_t *at)
{
    json_t *name = document_take_value(document, at);
    if (json_is_string(name) && take_mark(document, at, ':')) {
        return name;
    }
    json_decref(name);
    document->malformed = true;
    return NULL;
}

struct checker {
    struct document *document;
    size_t at;
    struct buffer *problem;
};

static bool fail_at(const struct checker *checker, size_t place, const char *cause)
{
    const struct document *document = checker->document;
    size_t line = 1;
    size_t column = 1;
    for (size_t i = start_of(document); i < place; i++) {
        bool newline = document->text[i] == '\n';
        line += newline;
        column = newline ? 1 : column + ((document->text[i] & 0xC0) != 0x80);
    }
    buffer_printf(checker->problem, "line %zu, column %zu: %s", line, column, cause);
    return false;
}

static bool fail(const struct checker *checker, const char *cause)
{
    static const char CUT_SHORT[] = "the file ends too soon: the export or a copy was cut short";
    return fail_at(checker, checker->at,
                   checker->at < checker->document->length ? cause : CUT_SHORT);
}

static json_t *check_leaf(struct checker *checker)
{
    json_error_t error;
    size_t start = checker->at;
    json_t *value = load(checker->document, &checker->at, &error);
    if (value == NULL) {
        /* jansson stands just past the character at fault. */
        checker->at -= checker->at > start && checker->at < checker->document->length;
        fail(checker, error.text);
    }
    return value;
}

static bool take(struct checker *checker, char wanted)
{
    return take_mark(checker->document, &checker->at, wanted);
}

static bool check_name(struct checker *checker, json_t *names)
{
    if (document_peek(checker->document, &checker->at) != '"') {
        return fail(checker, "a name in double quotes expected");
    }
    size_t start = checker->at;
    json_t *name = check_leaf(checker);
    if (name == NULL) {
        return false;
    }
    bool repeated = json_object_get(names, json_string_value(name)) != NULL;
    json_object_set_new(names, json_string_value(name), json_null());
    json_decref(name);
    if (repeated) {
        return fail_at(checker, start, "duplicate object key");
    }
    return take(checker, ':') || fail(checker, "':' expected");
}

/* NOLINTNEXTLINE(misc-no-recursion): bounded by STEPPED_DEPTH */
static bool check_value(struct checker *checker, int depth)
{
    char opening = document_peek(checker->document, &checker->at);
    if (depth == STEPPED_DEPTH || (opening != '{' && opening != '[')) {
        json_t *value = check_leaf(checker);
        json_decref(value);
        return value != NULL;
    }
    checker->at++;
    char closing = opening == '{' ? '}' : ']';
    if (take(checker, closing)) {
        return true;
    }
    json_t *names = opening == '{' ? json_object() : NULL;
    bool sound = true;
    do {
        sound = (names == NULL || check_name(checker, names)) && check_value(checker, depth + 1);
    } while (sound && take(checker, ','));
    json_decref(names);
    return sound && (take(checker, closing) ||
                     fail(checker, opening == '{' ? "',' or '}' expected" : "',' or ']' expected"));
}

bool document_check(struct document *document, struct buffer *problem)
{
    struct checker checker = {document, 0, problem};
    char first = document_peek(document, &checker.at);
    if (checker.at == document->length) {
        buffer_add(problem, "the file is empty");
        return false;
    }
    if (first != '{') {
        return fail(&checker, "'{' expected: restore reads the JSON of `wordle-golf export`,"
                              " not its CSV, a compressed file or a database dump");
    }
    if (!check_value(&checker, 0)) {
        return false;
    }
    document_peek(document, &checker.at);
    return checker.at == document->length || fail(&checker, "there is more after the export's end");
}
