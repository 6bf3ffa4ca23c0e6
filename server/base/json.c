#include "server/base/json.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"

/* What jansson allocates, rounded up. It does not survive every failed allocation. */
enum {
    CONTAINER_BYTES = 256,
    VALUE_BYTES = 160,
};

enum {
    ESCAPE_LENGTH = 6,
    HIGH_SURROGATES = 0xD800 / 0x400,
    LOW_SURROGATES = 0xDC00 / 0x400,
};

static void *allocate(size_t size)
{
    return memory_resize(NULL, size);
}

void json_setup(void)
{
    json_set_alloc_funcs(allocate, free);
    json_object_seed(0);
}

/* The XXXX of a \uXXXX at `at`, or -1. */
static long escaped_unit(const char *at)
{
    bool whole = at[0] == '\\' && at[1] == 'u';
    for (int i = 2; whole && i < ESCAPE_LENGTH; i++) {
        whole = isxdigit((unsigned char)at[i]);
    }
    return whole ? strtol((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16) : -1;
}

/* Takes the opening quote, and returns what follows the closing one. */
static char *mend_string(char *quote)
{
    char *end = quote + 1;
    while (*(end += strcspn(end, "\"\\")) == '\\') {
        end += end[1] != '\0' ? 2 : 1;
    }
    end += *end == '"';
    bool is_name = end[strspn(end, " \t\r\n")] == ':';
    for (char *at = quote; at < end && (at = memchr(at, '\\', (size_t)(end - at))) != NULL;
         at += 2) {
        long unit = escaped_unit(at);
        if (unit / 0x400 == HIGH_SURROGATES &&
            escaped_unit(at + ESCAPE_LENGTH) / 0x400 == LOW_SURROGATES) {
            at += ESCAPE_LENGTH;
        } else if (unit / 0x400 == HIGH_SURROGATES || unit / 0x400 == LOW_SURROGATES ||
                   (unit == 0 && is_name)) {
            memcpy(at + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
        }
    }
    return end;
}

/* Returns what follows the number. */
static char *mend_number(char *start)
{
    static const char NOTHING[] = {'n', 'u', 'l', 'l'};
    size_t length = strspn(start, "0123456789+-.eE");
    if (length > sizeof NOTHING) {
        char *end = NULL;
        errno = 0;
        (void)strtoll(start, &end, 10);
        bool too_large = end == start + length ? errno == ERANGE : isinf(strtod(start, &end));
        if (too_large && end == start + length) {
            memcpy(memset(start, ' ', length), NOTHING, sizeof NOTHING);
        }
    }
    return start + length;
}

/*
 * What a container may cost before it is emptied. The deeper, the less, so that a message loses a
 * bulky member before it is lost itself, and is lost before its page is. The document and its own
 * members, such as a page's list, are never emptied.
 */
static size_t allowance(const char *text, const char *container, int depth)
{
    /* Nothing reads the blocks that Slack sends, and building a share's is a tenth of its cost. */
    static const char BLOCKS[] = "\"blocks\":";
    size_t length = strlen(BLOCKS);
    if ((size_t)(container - text) >= length && memcmp(container - length, BLOCKS, length) == 0) {
        return 0;
    }
    if (depth <= 2 || depth == JSON_DEPTH_MAX) {
        return depth <= 2 ? SIZE_MAX : 0;
    }
    return JSON_TREE_BYTES_MAX / (depth == 3 ? 4U : depth == 4 ? 16U : 64U);
}

/*
 * Overwrites what would make jansson refuse a whole valid document, and returns what the tree will
 * cost. What it empties becomes NUL bytes. Syntax is left for jansson to judge.
 */
static size_t mend(char *text)
{
    struct {
        char *inside;
        size_t cost_before, allowance;
    } open[JSON_DEPTH_MAX + 1] = {0};
    size_t cost = 0;
    int depth = 0;
    for (char *at = text; *at != '\0';) {
        if (*at == '"' || *at == '-' || isdigit((unsigned char)*at)) {
            at = *at == '"' ? mend_string(at) : mend_number(at);
            continue;
        }
        if (*at == ',') {
            cost += VALUE_BYTES;
        } else if (*at == '{' || *at == '[') {
            cost += CONTAINER_BYTES + VALUE_BYTES;
            if (++depth <= JSON_DEPTH_MAX) {
                open[depth].inside = at + 1;
                open[depth].cost_before = cost;
                open[depth].allowance = allowance(text, at, depth);
            }
        } else if ((*at == '}' || *at == ']') && depth > 0) {
            if (depth <= JSON_DEPTH_MAX &&
                cost - open[depth].cost_before >= open[depth].allowance) {
                memset(open[depth].inside, '\0', (size_t)(at - open[depth].inside));
                cost = open[depth].cost_before;
            }
            depth--;
        }
        at++;
    }
    return cost;
}

/* jansson would take as long over spaces as over what they replaced. Returns the new length. */
static size_t close_gaps(char *text, size_t length)
{
    size_t kept = 0;
    for (size_t i = 0; i < length; i++) {
        text[kept] = text[i];
        kept += text[i] != '\0';
    }
    return kept;
}

json_t *json_parse_object(const char *text, size_t length, const char **why)
{
    struct buffer copy = {0};
    buffer_add_bytes(&copy, text, length);
    bool fits = length == 0 || mend(copy.bytes) <= JSON_TREE_BYTES_MAX;
    /* A NUL byte of the sender's would stop mend(), and then vanish. */
    bool parses = fits && memchr(text, '\0', length) == NULL;
    length = close_gaps(copy.bytes, length);
    /* jansson's account of an error quotes the input, so it is not asked for. */
    json_t *value = parses ? json_loadb(buffer_text(&copy), length, JSON_ALLOW_NUL, NULL) : NULL;
    buffer_release(&copy);
    if (json_is_object(value)) {
        return value;
    }
    json_decref(value);
    if (why != NULL) {
        *why = fits ? "the body is not a JSON object" : "the JSON has too many values";
    }
    return NULL;
}

static int append(const char *bytes, size_t length, void *out)
{
    buffer_add_bytes(out, bytes, length);
    return 0;
}

void json_write(struct buffer *out, const json_t *value)
{
    json_dump_callback(value, append, out, JSON_COMPACT | JSON_ENCODE_ANY);
}

const char *json_keep(struct arena *arena, const json_t *value)
{
    struct buffer text = {0};
    json_write(&text, value);
    return buffer_keep(&text, arena);
}

const char *json_text_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    const char *text = json_string_value(value);
    return text != NULL && strlen(text) == json_string_length(value) ? text : NULL;
}

int64_t json_int_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

bool json_true_at(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_true(value);
}

bool json_text_is(const json_t *object, const char *key, const char *expected)
{
    const char *text = json_text_at(object, key);
    return text != NULL && strcmp(text, expected) == 0;
}

void json_set_text(json_t *object, const char *key, const char *text)
{
    if (text != NULL) {
        json_object_set_new(object, key, json_string(text));
    } else {
        json_object_del(object, key);
    }
}
