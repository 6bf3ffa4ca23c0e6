/* A channel's latest Cups, into which results are entered one at a time, first or in a recount. */
#pragma once

#include "core/golf/away.h"
#include "core/golf/cup.h"
#include "core/golf/cup_terms.h"
#include "core/golf/tally.h"

/* What decides which rounds are due from someone. */
struct cup_player {
    const char *user;
    int first_round; /* the first that they played in the channel; 0 if there is none */
    struct periods disqualified;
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
    const struct cup *emptied; /* in a recount: the Cups as they were */
    size_t emptied_count;
};

/* Their record, which is added if need be. It moves when another is added. */
struct cup_player *cup_book_player(struct cup_book *book, const char *user);

/*
 * Enters a finished round, whose cards are ranked. Returns the Cup that was running for it, which a
 * round with one player leaves as it was; or NULL if that has no rounds, or the Cup is off. The
 * Cups move when one is added.
 */
struct cup *cup_book_enter(struct cup_book *book, const struct tallied_round *result);

/* Begins a recount: takes the rounds out of the Cups that end on `day` or later. */
void cup_book_empty(struct cup_book *book, int day);

/*
 * Enters an announced round into the emptied Cup that had it, however many cards remain. With
 * `may_join`, one that none had joins the Cup of its last day, if it now has two players.
 */
void cup_book_enter_again(struct cup_book *book, const struct tallied_round *result, bool may_join);

/* The Cup as it was before it was emptied, or NULL. */
const struct cup *cup_book_before(const struct cup_book *book, const struct cup *cup);

/* The oldest Cup that is still to be announced, or NULL. */
struct cup *cup_book_owed(const struct cup_book *book);

/* The Cup that ended the day before `cup` began, or NULL. */
const struct cup *cup_book_previous(const struct cup_book *book, const struct cup *cup);
