/* The ways in which people ask for commands whose names they have not seen. */
#pragma once

#include <limits.h>

#include "core/text/phrase.h"

/* What may stand anywhere among the words, and then follows the command. */
enum detail {
    DETAIL_NONE,
    DETAIL_PLAYER,
    DETAIL_PERIOD,
    DETAIL_DAYS,
    DETAIL_TIME,
    DETAIL_NUMBER,
    DETAIL_GAME,
};

struct phrasing {
    const char *command; /* with any arguments */
    const char *label;   /* of its button */

    /*
     * Semicolons part the ways. A way is the words that must all be there, in any order, with
     * commas between them and `|` between alternatives. Each may have gained `s` or `'s`. An empty
     * way is the detail alone.
     */
    const char *ways;
    enum detail detail;

    /* It is another name for its command, so it runs when typed first, even to change something. */
    bool is_name;
    bool only_looks;  /* though its command can do more */
    bool is_doubtful; /* the words may well mean something else, so it is only offered */
};

/* Of two that fit as well, the earlier is meant. Ends with a zeroed one. */
extern const struct phrasing PHRASINGS[];

enum {
    FIT_NONE = INT_MAX
};

/* How well what someone typed fits a phrasing. */
struct fit {
    int stray_words; /* that it does not account for, or FIT_NONE */
    bool leads;      /* the first word is one that it asks for */
    char detail[PHRASE_SIZE + sizeof "<@>"];
};

/* A remark has fewer words that may be passed over. */
struct fit fit_of(const struct phrasing *phrasing, const struct phrase *words, bool is_remark);

bool word_is_filler(const char *word, bool is_remark);
