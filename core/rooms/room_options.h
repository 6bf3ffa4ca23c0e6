/* What a host chooses, read from `room new [NAME] [guesses=N] [hard] [words=a,b]`. */
#pragma once

#include "core/rooms/dictionary.h"

enum {
    ROOM_NAME_CHARACTERS_MAX = 40,
    ROOM_NAME_SIZE = ROOM_NAME_CHARACTERS_MAX * 4 + 1,
    ROOM_GUESSES_DEFAULT = 6,
    ROOM_GUESSES_MAX = 12,
    ROOM_WORDS_MAX = 100,
};

struct room_options {
    /* Valid UTF-8 with single spaces, but a person's text: escape it. Empty if none was given. */
    char name[ROOM_NAME_SIZE];
    int guess_limit; /* 1 to ROOM_GUESSES_MAX */
    bool hard;
    int word_count;                    /* 0 draws from the dictionary's answers */
    struct word words[ROOM_WORDS_MAX]; /* the host's own: distinct, and secret */
};

/* Each comment gives an example, with the reported excerpt in brackets. */
enum room_mistake_kind {
    ROOM_MISTAKE_NONE,
    ROOM_MISTAKE_UNKNOWN_OPTION,   /* [word]=crane */
    ROOM_MISTAKE_REPEATED_OPTION,  /* guesses=4 [guesses]=5 */
    ROOM_MISTAKE_MISSING_EQUALS,   /* [words] crane, [words-crane], [guesses] 4 */
    ROOM_MISTAKE_MISSING_VALUE,    /* [words]= */
    ROOM_MISTAKE_HARD_HAS_VALUE,   /* [hard]=on */
    ROOM_MISTAKE_GUESS_LIMIT,      /* guesses=[13], guesses=[six] */
    ROOM_MISTAKE_BAD_WORD,         /* words=[cran]; `flaw` says why */
    ROOM_MISTAKE_TOO_MANY_WORDS,   /* the first word past ROOM_WORDS_MAX */
    ROOM_MISTAKE_TEXT_AFTER_WORDS, /* words=crane [slate]: a lost comma, or a name put too late */
    ROOM_MISTAKE_SECOND_NAME,      /* try guesses=4 [club] */
    ROOM_MISTAKE_NAME_CHARACTER, /* crane[,]slate; also = : controls and bytes that aren't UTF-8 */
    ROOM_MISTAKE_NAME_TOO_LONG,  /* the part of the name that does not fit */
};

/* The excerpt may be a secret word, or any bytes at all: clean it, and show only its author. */
struct room_mistake {
    enum room_mistake_kind kind;
    enum word_flaw flaw;
    size_t offset; /* of the excerpt in the text, in bytes */
    size_t length;
};

/*
 * Reads the text after `room new`, with Slack's entities already decoded. It may hold any bytes and
 * needs no terminator. Options come in any order, case and spacing. The name may have several
 * parts, and stands anywhere before `words=`. Because the name is public, text that looks like a
 * mistyped word list is refused rather than taken for one.
 *
 * Reports the first mistake, after which `options` must not be used.
 */
struct room_mistake room_options_parse(const char *text, size_t length,
                                       struct room_options *options);

/* Whether typed text, as in `room join NAME`, is this name in any spacing and case of A to Z. */
bool room_options_name_matches(const char *name, const char *text, size_t length);

/* The same for the start of the name. */
bool room_options_name_starts(const char *name, const char *text, size_t length);
