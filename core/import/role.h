/* What a column's heading says that it holds. Its values have yet to agree. */
#pragma once

#include <stdbool.h>

/* A heading has the first role that any of its words has. */
enum role {
    ROLE_OTHER, /* what is known to be no score and no player: an average, the answer, notes */
    ROLE_GUESSES,
    ROLE_DATE,
    ROLE_TOTAL,
    ROLE_HARD,
    ROLE_FAILED,
    ROLE_SOLVED,
    ROLE_WON, /* the puzzle, or perhaps the day */
    ROLE_SCORE,
    ROLE_RESULT,
    ROLE_POINTS,
    ROLE_CHANNEL,
    ROLE_GAME,
    ROLE_PLAYER_ID,
    ROLE_SURNAME,
    ROLE_NAME,
    ROLE_PERSON,
    ROLE_PUZZLE,
    ROLE_STAMP,
    ROLE_NUMBER, /* of the puzzle, or of a hole */
    ROLE_ID,
    ROLE_FILLER,
    ROLE_NONE,
};

struct heading {
    enum role role;
    bool is_label;    /* every word is a known one, so it is nobody's name */
    bool may_be_name; /* its role comes only from a last word that is a surname too: "Tom Best" */
};

struct heading role_read(const char *text);
