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

struct sieve {
    const char *text;
    size_t length;
    size_t at;
    const char *const *unread;
    struct buffer *kept;
    size_t copied; /* the text before this is in `kept`, or left out */
    bool leaving_out;
    int depth;
    size_t tree_bytes;
    enum sieve_result failure;
};

static int peek(const struct sieve *sieve)
{
    return sieve->at < sieve->length ? (unsigned char)sieve->text[sieve->at] : END;
}

static bool take(struct sieve *sieve, char expected)
{
    bool found = peek(sieve) == expected;
    sieve->at += found;
    return found;
}

static void skip_space(struct sieve *sieve)
{
    for (int byte = peek(sieve); byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
         byte = peek(sieve)) {
        sieve->at++;
    }
}

static bool take_word(struct sieve *sieve, const char *word)
{
    while (*word != '\0' && take(sieve, *word)) {
        word++;
    }
    return *word == '\0';
}

static bool take_digits(struct sieve *sieve)
{
    size_t start = sieve->at;
    while (isdigit(peek(sieve))) {
        sieve->at++;
    }
    return sieve->at > start;
}

static bool take_number(struct sieve *sieve)
{
    take(sieve, '-');
    if ((!take(sieve, '0') && !take_digits(sieve)) || (take(sieve, '.') && !take_digits(sieve))) {
        return false;
    }
    if (!take(sieve, 'e') && !take(sieve, 'E')) {
        return true;
    }
    if (!take(sieve, '+')) {
        take(sieve, '-');
    }
    return take_digits(sieve);
}

/* What follows a backslash. */
static bool take_escape(struct sieve *sieve)
{
    if (take(sieve, 'u')) {
        int digits = 0;
        for (; digits < 4 && isxdigit(peek(sieve)); digits++) {
            sieve->at++;
        }
        return digits == 4;
    }
    int letter = peek(sieve);
    return letter > 0 && strchr("\"\\/bfnrt", letter) != NULL && take(sieve, (char)letter);
}

static void skip_plain_ascii(struct sieve *sieve)
{
    const unsigned char *bytes = (const unsigned char *)sieve->text;
    size_t at = sieve->at;
    while (at < sieve->length && bytes[at] >= ' ' && bytes[at] < 0x80 && bytes[at] != '"' &&
           bytes[at] != '\\') {
        at++;
    }
    sieve->at = at;
}

static bool take_string(struct sieve *sieve)
{
    bool valid = take(sieve, '"');
    while (valid) {
        skip_plain_ascii(sieve);
        if (take(sieve, '"')) {
            break;
        }
        valid = take(sieve, '\\') ? take_escape(sieve)
                                  : peek(sieve) >= 0x80 && utf8_take(sieve->text, sieve->length,
                                                                     &sieve->at) != UTF8_INVALID;
    }
    return valid;
}

static bool is_unread(const struct sieve *sieve, const char *name, size_t length)
{
    for (const char *const *unread = sieve->unread; *unread != NULL; unread++) {
        if (**unread == *name && strncmp(*unread, name, length) == 0 && (*unread)[length] == '\0') {
            return true;
        }
    }
    return false;
}

static void leave_out(struct sieve *sieve, size_t from, size_t to)
{
    buffer_add_bytes(sieve->kept, sieve->text + sieve->copied, from - sieve->copied);
    sieve->copied = to;
}

static bool take_value(struct sieve *sieve);

/* `start` is at the comma before the member, if there is one. */
static bool take_member(struct sieve *sieve, size_t start, bool *any_kept)
{
    size_t name = sieve->at;
    if (!take_string(sieve)) {
        return false;
    }
    bool unread =
        !sieve->leaving_out && is_unread(sieve, sieve->text + name + 1, sieve->at - name - 2);
    if (!unread && !sieve->leaving_out && !*any_kept) {
        leave_out(sieve, start, name); /* a comma now has nothing before it */
        *any_kept = true;
    }
    skip_space(sieve);
    sieve->leaving_out |= unread;
    bool valid = take(sieve, ':') && take_value(sieve);
    if (unread) {
        sieve->leaving_out = false;
        leave_out(sieve, start, sieve->at);
    }
    return valid;
}

static bool take_container(struct sieve *sieve, char closer)
{
    if (++sieve->depth > JSON_DEPTH_MAX) {
        sieve->failure = SIEVE_TOO_DEEP;
        return false;
    }
    sieve->tree_bytes += sieve->leaving_out ? 0 : CONTAINER_BYTES;
    sieve->at++;
    skip_space(sieve);
    bool any_kept = false;
    for (bool first = true; !take(sieve, closer); first = false) {
        size_t start = sieve->at;
        if (!first && !take(sieve, ',')) {
            return false;
        }
        skip_space(sieve);
        if (!(closer == '}' ? take_member(sieve, start, &any_kept) : take_value(sieve))) {
            return false;
        }
        skip_space(sieve);
    }
    sieve->depth--;
    return true;
}

static bool take_value(struct sieve *sieve)
{
    sieve->tree_bytes += sieve->leaving_out ? 0 : VALUE_BYTES;
    if (sieve->tree_bytes > JSON_TREE_BYTES_MAX) {
        sieve->failure = SIEVE_TOO_MANY_VALUES;
        return false;
    }
    skip_space(sieve);
    switch (peek(sieve)) {
    case '"':
        return take_string(sieve);
    case '{':
        return take_container(sieve, '}');
    case '[':
        return take_container(sieve, ']');
    case 't':
        return take_word(sieve, "true");
    case 'f':
        return take_word(sieve, "false");
    case 'n':
        return take_word(sieve, "null");
    default:
        return take_number(sieve);
    }
}

enum sieve_result sieve_json(const char *text, size_t length, const char *const *unread,
                             struct buffer *kept)
{
    struct sieve sieve = {
        .text = text, .length = length, .unread = unread, .kept = kept, .failure = SIEVE_MALFORMED};
    if (!take_value(&sieve)) {
        return sieve.failure;
    }
    skip_space(&sieve);
    leave_out(&sieve, length, length);
    return sieve.at == length ? SIEVE_PASSED : SIEVE_MALFORMED;
}
