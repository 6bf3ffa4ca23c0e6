/* The games that a channel can keep beside Wordle. */
#pragma once

#include "core/base/calendar.h"
#include "core/text/lexer.h"
#include "core/text/phrase.h"
#include "core/text/reading.h"

enum {
    SIDE_GAME_COUNT = 11,
    SIDE_SECONDS_MAX = 24 * 60 * 60 - 1,
    SIDE_NAME_LETTERS_MAX = 15,
    SIDE_NAMES_SIZE = SIDE_GAME_COUNT * (SIDE_NAME_LETTERS_MAX + 1),
};

_Static_assert((int)SIDE_GAME_COUNT <= (int)READING_MAX_CHOICES,
               "every game is offered as a choice");

struct side_share {
    const struct side_game *game;
    int day; /* its puzzle's own date */
    int score;
    bool mid_line; /* text stands before its header, so it takes more to tell it from chat */
    bool nameless; /* its header has only a number, so only that date shows it to be this game's */
};

/*
 * Reads on from `lexer`, which is a copy, and fills in more of the share. False if the text is not
 * that part of a share. A header's reader sees every token, and must soon give up on most.
 */
typedef bool side_reader(struct lexer *lexer, struct side_share *share);

struct side_game {
    const char *name; /* typed, stored and exported */
    const char *title;
    const char *emoji;
    const char *reaction;       /* Slack's name for that emoji */
    struct calendar_date first; /* of puzzle 1, if they are numbered */
    const char *unit;           /* what the score counts, or NULL for seconds */
    const char *units;
    int best; /* scores run from here to `worst`, up or down */
    int worst;
    bool worst_is_loss;
    bool on_linkedin;       /* it turns at midnight in Los Angeles, and not at the channel's */
    const char *other_word; /* a share has the name or this in its text; or NULL */
    side_reader *read_header;
    side_reader *read_score; /* sees the text up to the game's next header; NULL if it needs none */
};

extern const struct side_game SIDE_GAMES[SIDE_GAME_COUNT];

/* NULL unless that is exactly a game's name. */
const struct side_game *side_game_named(const char *name);

/* How many words from `index` on name a game, as `zip`, `the mini` and `mini sudoku` do; or 0. */
size_t side_game_at(const struct phrase *words, size_t index, const struct side_game **game);

/* The first game among the words from `first` on, or NULL. The other words go into `rest`. */
const struct side_game *side_game_among(const struct phrase *words, size_t first,
                                        char rest[static PHRASE_SIZE]);

/* Some games, as the setting holds them: their names in the table's order, or "none". */
struct side_names {
    char text[SIDE_NAMES_SIZE];
};

/* From "Strands, connections and the mini", "all", "none" and the like. */
struct reading side_names_read(const char *typed, struct side_names *names);

/* From what such a struct held. NULL is none. */
struct side_names side_names_of(const char *text);

bool side_names_have(const struct side_names *names, const struct side_game *game);
bool side_names_have_any(const struct side_names *names);
