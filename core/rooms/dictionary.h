/* The words that may be guessed, and the commoner ones that may be drawn as answers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    WORD_LENGTH = 5,
    ALPHABET_SIZE = 26,
};

/* Five lower-case letters and a terminator. The zero value, an empty string, is "no word". */
struct word {
    char letters[WORD_LENGTH + 1];
};

/* Why typed text is not a word. The first that applies is reported. */
enum word_flaw {
    WORD_SOUND,
    WORD_EMPTY,
    WORD_NOT_LETTERS, /* something other than A to Z */
    WORD_TOO_SHORT,
    WORD_TOO_LONG,
    WORD_UNKNOWN,
    WORD_SLUR,
};

/*
 * Reads one word in any case, ignoring spaces around it. `text` may hold any bytes and needs no
 * terminator. Sets `word` to the letters if there are five, and otherwise to no word.
 */
enum word_flaw dictionary_parse(const char *text, size_t length, struct word *word);

/* Slurs included, since a stored game may hold one. */
bool dictionary_contains(struct word word);

bool dictionary_same_word(struct word one, struct word other);

/* In alphabetical order, slurs included. `index` must be below the count. */
size_t dictionary_guess_count(void);
struct word dictionary_guess(size_t index);

size_t dictionary_answer_count(void);

/* `index` must be below dictionary_answer_count(). */
struct word dictionary_answer(size_t index);
