/* Names as they are typed on a keyboard that lacks their letters. */
#pragma once

#include "core/text/phrase.h"

struct spelling {
    char text[PHRASE_SIZE]; /* cut short if it does not fit */
};

/* In lower case and without accents: "Jürgen" is "jurgen". For Latin, Greek and Cyrillic. */
struct spelling spelling_plain(const char *name);

/* The same, with umlauts and their like written out: "juergen". */
struct spelling spelling_written_out(const char *name);
