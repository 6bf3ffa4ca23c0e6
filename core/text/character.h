/* Reads the characters of Slack's message text: UTF-8 with three entities. */
#pragma once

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
