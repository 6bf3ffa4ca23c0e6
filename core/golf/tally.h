/* Cards, ranks and winners. Nothing else compares two cards. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/golf/period.h"
#include "core/golf/timeline.h"

struct submission {
    const char *user;
    const char *name; /* NULL when it is not known */
    int puzzle;
    int score;
    bool hard;
    struct periods disqualified; /* all of its player's */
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

/* What an announcement fixes about a round, besides its number, holes and scoring. */
struct announcement {
    int64_t at;               /* 0 if it was not recorded */
    struct day_list days_off; /* since the round before */
    bool excuses_cards;       /* the Cup leaves it out even for someone who was away and played */
    bool amended;
};

struct announced_round {
    struct round round; /* its format has only the scoring */
    struct announcement announcement;
};

struct tallied_round {
    const struct round *round;
    int closed_holes;
    bool finished;
    const struct announcement *announcement; /* or NULL */
    const struct card *cards;
    size_t card_count;
    /* What it was tallied from, other rounds' included. */
    const struct submission *submissions;
    size_t submission_count;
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

/* The same with all that goes with the cards. */
struct tallied_round tally_round(struct tally_scope scope, const struct submission *submissions,
                                 size_t count, struct card *cards);

/* The disqualification that takes a player out of the round, or NULL. */
const struct period *tally_disqualification(const struct round *round, struct periods disqualified);

/* "birdie" for 3. */
const char *tally_score_name(int score);
