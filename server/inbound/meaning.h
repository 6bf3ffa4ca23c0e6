/* What someone meant, who did not type a command as it is written. */
#pragma once

#include "core/text/phrase.h"

enum {
    GUESSES_OFFERED = 3,
    GUESS_LABEL_SIZE = 76, /* as much as a button takes */
};

struct guess {
    char command[2 * PHRASE_SIZE];
    char label[GUESS_LABEL_SIZE];
};

enum meaning_kind {
    MEANING_PLAIN,  /* run the first guess: it only looks, or was asked for by another name */
    MEANING_UNSURE, /* offer them all */
    MEANING_CHAT,
};

struct meaning {
    enum meaning_kind kind;
    size_t count;
    struct guess guesses[GUESSES_OFFERED];
};

/* What reads as a remark is chat, unless every word of it is understood. */
struct meaning meaning_of(const char *text, bool is_remark);
