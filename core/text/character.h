/* The characters of Slack's text, which is UTF-8 with entities, and their classes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum character_kind {
    CHARACTER_END,
    CHARACTER_BREAK, /* CRLF is one */
    CHARACTER_SPACE,
    CHARACTER_LETTER, /* of a script that puts spaces between words, as English does */
    CHARACTER_DIGIT,
    CHARACTER_EMOJI,
    CHARACTER_SIGN,      /* anything else, bytes that are not UTF-8 included */
    CHARACTER_INVISIBLE, /* never returned */
};

struct character {
    enum character_kind kind;
    uint32_t code; /* its code point; for a digit of any script, '0' to '9' */
    size_t end;    /* the offset just after it */
};

/* The first visible character at or after offset `at`, which is at most `length`. */
struct character character_read(const char *text, size_t length, size_t at);

/* What parts typed words: ASCII's line breaks and any space, even of no width. */
bool character_is_blank(uint32_t code);

bool character_is_control(uint32_t code);

/* False for what would garble a line: controls, breaks, changes of direction, and UTF8_INVALID. */
bool character_is_printable(uint32_t code);

/* Whether any of a text would leave a mark on the page. */
bool character_any_is_visible(const char *text);

/* Lowers A to Z whatever the locale, and nothing else. */
static inline uint32_t character_lower(uint32_t code)
{
    return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
}
