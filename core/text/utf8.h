#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    UTF8_BYTES_MAX = 4,
    UTF8_INVALID = 0x110000, /* a stray byte, a surrogate, or a short or overlong sequence */
};

/* Returns the character at offset `*at`, which is below `length`, and steps over it. */
uint32_t utf8_take(const char *text, size_t length, size_t *at);

/* Writes a character, and returns how many bytes it took. */
size_t utf8_put(char bytes[static UTF8_BYTES_MAX], uint32_t code);
