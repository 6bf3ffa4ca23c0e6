#include "server/base/json_filter.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "core/text/utf8.h"

/* What jansson allocates for these, rounded up. It does not survive every failed allocation. */
enum {
    CONTAINER_BYTES = 256,
    VALUE_BYTES = 160
};

enum {
    END = -1
};

struct filter {
    const char *text;
    size_t length;
    size_t at;
    const char *const *unread;
    int depth;
    size_t tree_bytes;
    enum filter_result failure;
};

static int peek(const struct filter *filter)
{
    return filter->at < filter->length ? (unsigned char)filter->text[filter->at] : END;
}

static bool take(struct filter *filter, char expected)
{
    bool found = peek(filter) == expected;
    filter->at += found;
    return found;
}

static void skip_space(struct filter *filter)
{
    for (int byte = peek(filter); byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
         byte = peek(filter)) {
        filter->at++;
    }
}

static bool take_word(struct filter *filter, const char *word)
{
    while (*word != '\0' && take(filter, *word)) {
        word++;
    }
    return *word == '\0';
}

static bool take_digits(struct filter *filter)
{
    size_t start = filter->at;
    while (isdigit(peek(filter))) {
        filter->at++;
    }
    return filter->at > start;
}

static bool take_number(struct filter *filter)
{
    take(filter, '-');
    if ((!take(filter, '0') && !take_digits(filter)) ||
        (take(filter, '.') && !take_digits(filter))) {
        return false;
    }
    if (!take(filter, 'e') && !take(filter, 'E')) {
        return true;
    }
    if (!take(filter, '+')) {
        take(filter, '-');
    }
    return take_digits(filter);
}

/* What follows a backslash. */
static bool take_escape(struct filter *filter)
{
    if (take(filter, 'u')) {
        int digits = 0;
        for (; digits < 4 && isxdigit(peek(filter)); digits++) {
            filter->at++;
        }
        return digits == 4;
    }
    int letter = peek(filter);
    return letter > 0 && strchr("\"\\/bfnrt", letter) != NULL && take(filter, (char)letter);
}

static void skip_plain_ascii(struct filter *filter)
{
    const unsigned char *bytes = (const unsigned char *)filter->text;
    size_t at = filter->at;
    while (at < filter->length && bytes[at] >= ' ' && bytes[at] < 0x80 && bytes[at] != '"' &&
           bytes[at] != '\\') {
        at++;
    }
    filter->at = at;
}

static bool take_string(struct filter *filter)
{
    bool valid = take(filter, '"');
    while (valid) {
        skip_plain_ascii(filter);
        if (take(filter, '"')) {
            break;
        }
        valid = take(filter, '\\') ? take_escape(filter)
                                   : peek(filter) >= 0x80 && utf8_take(filter->text, filter->length,
                                                                       &filter->at) != UTF8_INVALID;
    }
    return valid;
}

static bool is_unread(const struct filter *filter, const char *name, size_t length)
{
    for (const char *const *unread = filter->unread; *unread != NULL; unread++) {
        if (**unread == *name && strncmp(*unread, name, length) == 0 && (*unread)[length] == '\0') {
            return true;
        }
    }
    return false;
}

/* What has just been taken from `start` on. NULL if jansson cannot hold it. */
static json_t *decode(const struct filter *filter, size_t start)
{
    const char *text = filter->text + start;
    size_t length = filter->at - start;
    if (*text == '"' && memchr(text, '\\', length) == NULL) {
        return json_stringn_nocheck(text + 1, length - 2);
    }
    return json_loadb(text, length, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
}

/* From here on, NULL for a value or its container means that it is only checked. */
static bool take_value(struct filter *filter, json_t **value);

static bool take_member(struct filter *filter, json_t *object)
{
    size_t start = filter->at;
    if (!take_string(filter)) {
        return false;
    }
    const char *name = filter->text + start + 1;
    size_t length = filter->at - start - 2;
    bool kept = object != NULL && !is_unread(filter, name, length);
    json_t *decoded = NULL;
    bool valid = true;
    if (kept && memchr(name, '\\', length) != NULL) {
        decoded = decode(filter, start);
        name = json_string_value(decoded);
        length = json_string_length(decoded);
        valid = name != NULL && strlen(name) == length;
    }
    skip_space(filter);
    json_t *value = NULL;
    valid = valid && take(filter, ':') && take_value(filter, kept ? &value : NULL);
    if (value != NULL) {
        json_object_setn_new_nocheck(object, name, length, value);
    }
    json_decref(decoded);
    return valid;
}

static bool take_element(struct filter *filter, json_t *array)
{
    json_t *value = NULL;
    bool valid = take_value(filter, array != NULL ? &value : NULL);
    if (value != NULL) {
        json_array_append_new(array, value);
    }
    return valid;
}

static bool take_container(struct filter *filter, char closer, json_t **value)
{
    if (++filter->depth > JSON_DEPTH_MAX) {
        filter->failure = FILTER_TOO_DEEP;
        return false;
    }
    json_t *container = NULL;
    if (value != NULL) {
        *value = container = closer == '}' ? json_object() : json_array();
        filter->tree_bytes += CONTAINER_BYTES;
    }
    filter->at++;
    skip_space(filter);
    for (bool first = true; !take(filter, closer); first = false) {
        if (!first && !take(filter, ',')) {
            return false;
        }
        skip_space(filter);
        if (!(closer == '}' ? take_member : take_element)(filter, container)) {
            return false;
        }
        skip_space(filter);
    }
    filter->depth--;
    return true;
}

static bool take_scalar(struct filter *filter)
{
    switch (peek(filter)) {
    case '"':
        return take_string(filter);
    case 't':
        return take_word(filter, "true");
    case 'f':
        return take_word(filter, "false");
    case 'n':
        return take_word(filter, "null");
    default:
        return take_number(filter);
    }
}

/* A failure may leave part of a value, which is the caller's. */
static bool take_value(struct filter *filter, json_t **value)
{
    filter->tree_bytes += value != NULL ? VALUE_BYTES : 0;
    if (filter->tree_bytes > JSON_TREE_BYTES_MAX) {
        filter->failure = FILTER_TOO_MANY_VALUES;
        return false;
    }
    skip_space(filter);
    if (peek(filter) == '{' || peek(filter) == '[') {
        return take_container(filter, peek(filter) == '{' ? '}' : ']', value);
    }
    size_t start = filter->at;
    bool valid = take_scalar(filter);
    if (valid && value != NULL) {
        *value = decode(filter, start);
        return *value != NULL;
    }
    return valid;
}

enum filter_result json_filter(const char *text, size_t length, const char *const *unread,
                               json_t **tree)
{
    struct filter filter = {
        .text = text, .length = length, .unread = unread, .failure = FILTER_MALFORMED};
    *tree = NULL;
    bool valid = take_value(&filter, tree);
    skip_space(&filter);
    if (valid && filter.at == length) {
        return FILTER_PASSED;
    }
    json_decref(*tree);
    *tree = NULL;
    return filter.failure;
}
