/* Guesses as a player types them, and whether they are those of a share. */
#pragma once

#include "core/caddie/review.h"
#include "core/shares/share.h"
#include "core/text/phrase.h"

struct typed_guesses {
    struct word words[PHRASE_MAX_WORDS];
    int count;
    char rest[PHRASE_SIZE]; /* all that is not five letters, such as a day: the user's text */
};

enum dates {
    DATES_UNEXPECTED,
    DATES_EXPECTED, /* so the month of "3 march" is no guess */
};

/* Reads the phrase from word `first` on. Commas part words too. */
struct typed_guesses typed_guesses_read(const struct phrase *phrase, size_t first,
                                        enum dates dates);

enum misfit_kind {
    MISFIT_NONE,
    MISFIT_NO_ANSWER, /* after an X, the six guesses alone */
    MISFIT_COUNT,
    MISFIT_SOLVED_EARLY, /* the guess in `row` is the answer, yet the game went on */
    MISFIT_MARKS,        /* the guess in `row` would not get the grid's squares */
};

struct misfit {
    enum misfit_kind kind;
    int row; /* from 0 */
};

/* The last word is the answer. Sets `game` unless the number of words is wrong. */
struct misfit typed_guesses_fit(const struct typed_guesses *typed, const struct share *share,
                                struct played_game *game);

/* The first guess that is the answer, or else `count`. */
int played_game_winning_row(const struct played_game *game);

/* Of a row that the grid has. */
struct marks grid_marks(const struct grid *grid, int row);
