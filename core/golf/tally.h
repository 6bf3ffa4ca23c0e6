/* Cards, ranks and winners (G4, G7, G10, G11, F10, F11). Nothing else compares two cards. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/golf/timeline.h"

struct submission {
    const char *user;
    const char *name; /* NULL when it is not known */
    int puzzle;
    int score;
    bool hard;
};

struct card {
    const char *user;
    const char *name;
    int scores[ROUND_HOLES_MAX];
    bool played[ROUND_HOLES_MAX];
    int hole_count;
    struct scoring scoring; /* its round's */
    int total;              /* the plain sum */
    int net;                /* what ranks it: the total without the dropped scores */
    bool dropped[ROUND_HOLES_MAX];
    int rank; /* from 1; ties share one, and the ranks after them are skipped */
    bool won; /* only ever in a finished round */
};

struct tally_scope {
    const struct round *round;
    int scored_holes; /* cards show this many of the round's holes */
    int joined_holes; /* anyone with a submission in this many is a player */
    bool finished;    /* the round's last day has closed */
};

/* Sets the total, the net and what is dropped, from the first `hole_count` scores. */
void tally_add_up(struct card *card);

/* The net against par for the holes that count: negative is under. */
int tally_to_par(const struct card *card);

/* Whether countback has put `card` above `next`, the one after it, with the same net. */
bool tally_won_on_countback(const struct card *card, const struct card *next);

/* Puts cards that are added up in order, best first, and sets their ranks and who won. */
void tally_rank(struct card *cards, size_t count, bool finished);

/* For the drawing program, which is told the ranks of a finished round and links nothing. */
static inline bool tally_rank_wins(int rank)
{
    return rank == 1;
}

/* One player's card, unranked, from their submissions. Those of other rounds are ignored. */
struct card tally_card(const struct round *round, int scored_holes,
                       const struct submission *submissions, size_t count);

/*
 * Fills `cards`, as tally_rank() leaves them, and returns how many there are. `submissions` must be
 * grouped by user, and `cards` needs room for tally_player_count() of them.
 */
size_t tally_cards(struct tally_scope scope, const struct submission *submissions, size_t count,
                   struct card *cards);
size_t tally_player_count(const struct submission *submissions, size_t count);

/* "birdie" for 3. */
const char *tally_score_name(int score);
