/* A cell's text in one spelling, so that its readers need know no other. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    PLAIN_SIZE = 96
};

/*
 * Lower-case ASCII with single spaces. A capital after a small letter begins a new word. Any other
 * letter is `?` and an emoji `~`, but a cross is `x` and a tick `y`. A question mark is `!`. What
 * does not fit is left off.
 */
struct plain {
    char text[PLAIN_SIZE];
};

struct plain plain_of(const char *text);

static inline bool plain_is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline bool plain_is_letter(char letter)
{
    return (letter >= 'a' && letter <= 'z') || letter == '?';
}

/* The length of the run of letters that `text` starts with. */
size_t plain_word_length(const char *text);

/* Whether `list`, which has a `|` after each entry, has those `length` letters as one. */
bool plain_is_listed(const char *list, const char *word, size_t length);
