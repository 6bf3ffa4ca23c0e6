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
    struct buffer *kept;
    size_t copied; /* the text before this is in `kept`, or left out */
    bool leaving_out;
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

static void leave_out(struct filter *filter, size_t from, size_t to)
{
    buffer_add_bytes(filter->kept, filter->text + filter->copied, from - filter->copied);
    filter->copied = to;
}

static bool take_value(struct filter *filter);

/* `start` is at the comma before the member, if there is one. */
static bool take_member(struct filter *filter, size_t start, bool *any_kept)
{
    size_t name = filter->at;
    if (!take_string(filter)) {
        return false;
    }
    bool unread =
        !filter->leaving_out && is_unread(filter, filter->text + name + 1, filter->at - name - 2);
    if (!unread && !filter->leaving_out && !*any_kept) {
        leave_out(filter, start, name); /* a comma now has nothing before it */
        *any_kept = true;
    }
    skip_space(filter);
    filter->leaving_out |= unread;
    bool valid = take(filter, ':') && take_value(filter);
    if (unread) {
        filter->leaving_out = false;
        leave_out(filter, start, filter->at);
    }
    return valid;
}

static bool take_container(struct filter *filter, char closer)
{
    if (++filter->depth > JSON_DEPTH_MAX) {
        filter->failure = FILTER_TOO_DEEP;
        return false;
    }
    filter->tree_bytes += filter->leaving_out ? 0 : CONTAINER_BYTES;
    filter->at++;
    skip_space(filter);
    bool any_kept = false;
    for (bool first = true; !take(filter, closer); first = false) {
        size_t start = filter->at;
        if (!first && !take(filter, ',')) {
            return false;
        }
        skip_space(filter);
        if (!(closer == '}' ? take_member(filter, start, &any_kept) : take_value(filter))) {
            return false;
        }
        skip_space(filter);
    }
    filter->depth--;
    return true;
}

static bool take_value(struct filter *filter)
{
    filter->tree_bytes += filter->leaving_out ? 0 : VALUE_BYTES;
    if (filter->tree_bytes > JSON_TREE_BYTES_MAX) {
        filter->failure = FILTER_TOO_MANY_VALUES;
        return false;
    }
    skip_space(filter);
    switch (peek(filter)) {
    case '"':
        return take_string(filter);
    case '{':
        return take_container(filter, '}');
    case '[':
        return take_container(filter, ']');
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

enum filter_result json_filter(const char *text, size_t length, const char *const *unread,
                               struct buffer *kept)
{
    struct filter filter = {.text = text,
                            .length = length,
                            .unread = unread,
                            .kept = kept,
                            .failure = FILTER_MALFORMED};
    if (!take_value(&filter)) {
        return filter.failure;
    }
    skip_space(&filter);
    leave_out(&filter, length, length);
    return filter.at == length ? FILTER_PASSED : FILTER_MALFORMED;
}
