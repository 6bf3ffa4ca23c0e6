/* The ways in which people ask for commands whose names they have not seen. */
#pragma once

#include <stdbool.h>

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

/* Lists of words: those that add nothing to a request, those that add nothing to a question... */
extern const char REQUEST_FILLERS[];
extern const char QUESTION_FILLERS[];

/* ...and those that need no answer. */
extern const char PLEASANTRIES[];

/* After a command's name, these make it the start of a remark. */
extern const char REMARK_WORDS[];
