/* Splits what someone typed after a command into words. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum {
    PHRASE_MAX_WORDS = 16,
    PHRASE_SIZE = 256, /* bytes for all the words, with one after each */
};

/* Read it through the functions below. It holds no pointers, so it may be copied. */
struct phrase {
    size_t count;
    size_t starts[PHRASE_MAX_WORDS];
    bool mentions[PHRASE_MAX_WORDS];
    char apart[PHRASE_SIZE];  /* the words, each with a terminator */
    char joined[PHRASE_SIZE]; /* the same with spaces between */
};

/*
 * `text` is as Slack sends it, with entities and markup; it may hold any bytes.
 *
 * Words end at any Unicode space, a control character or `=`. They come out as valid UTF-8, with
 * ASCII in lower case and its full-width forms narrowed, and without invisible characters, the
 * formatting marks, quotes and brackets around them, or closing punctuation. A link or a channel
 * becomes its label. Words are still the user's text: escape one before showing it.
 *
 * Returns false, leaving no words, if they do not fit.
 */
bool phrase_split(struct phrase *phrase, const char *text, size_t length)
    __attribute__((warn_unused_result));

/* The same, but a text that does not fit leaves its first words. */
bool phrase_split_start(struct phrase *phrase, const char *text, size_t length);

/* One word; "" past the last. */
const char *phrase_word(const struct phrase *phrase, size_t index);

/* The words from `index` on, one space apart, for values such as "new york"; "" past the last. */
const char *phrase_rest(const struct phrase *phrase, size_t index);

/* The user's id, in capitals and digits, if the word was `<@U1>` or `<@U1|label>`; else NULL. */
const char *phrase_mention(const struct phrase *phrase, size_t index);

/* Whether a word is in a list such as "who|what", which ends at any comma or semicolon. */
bool word_is_listed(const char *word, const char *list);

/* The same, though the word may have gained `s` or `'s`. */
bool word_is_form_of(const char *word, const char *list);
