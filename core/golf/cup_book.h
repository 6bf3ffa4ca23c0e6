/*
 * A channel's latest Cups, into which results are entered one at a time (C1, C3). What a round
 * means for each player is fixed as it is entered, so no earlier card is ever read again.
 */
#pragma once

#include "core/golf/away.h"
#include "core/golf/cup.h"
#include "core/golf/cup_terms.h"
#include "core/golf/tally.h"

/* What decides which rounds are due from someone. */
struct cup_player {
    const char *user;
    const char *name; /* optional, for the caller */
    int first_round;  /* of their first card in the channel; 0 if they have had none */
    const struct leave *leaves;
    size_t leave_count;
};

struct cup_book {
    struct arena *arena;
    struct cup_terms terms;
    struct cup *cups; /* oldest first */
    size_t cup_count;
    struct cup_player *players; /* see cup_book_player() */
    size_t player_count;
};

/* Their record, which is added if need be. It moves when another is added. */
struct cup_player *cup_book_player(struct cup_book *book, const char *user);

/*
 * Enters a finished round, whose cards are ranked. Returns the Cup that was running for it, which a
 * round with one player leaves as it was; or NULL if that has no rounds, or the Cup is off. The
 * Cups move when one is added.
 */
struct cup *cup_book_enter(struct cup_book *book, const struct round *round,
                           const struct card *cards, size_t count);

/* The oldest Cup that is still to be announced, or NULL. */
struct cup *cup_book_owed(const struct cup_book *book);

/* The Cup that ended the day before `cup` began, or NULL. */
const struct cup *cup_book_previous(const struct cup_book *book, const struct cup *cup);
