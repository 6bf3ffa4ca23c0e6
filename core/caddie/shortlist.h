/* Picks, from all the guesses, the few that look best. Internal to core/caddie/. */
#pragma once

#include "core/caddie/word_blocks.h"

struct possible_answer {
    struct word word;
    uint16_t id; /* distinct, and below the count that the table was made for */
    double weight;
};

/* What is known at some point of a game. */
struct position {
    const struct possible_answer *answers; /* those that still fit, heaviest first */
    size_t count;
    struct hard_demand demand;
};

enum {
    SHORTLIST_SAMPLE = 64 /* a position with more answers is judged by so many */
};

/* The patterns of every guess, for the answers that have lately been asked about. */
struct pattern_table;

struct pattern_table *pattern_table_new(const struct word *guesses, size_t guess_count,
                                        size_t answer_count);
void pattern_table_free(struct pattern_table *table);

struct prospect {
    uint32_t guess;    /* its index */
    uint16_t crowding; /* 0 if it tells all the answers apart */
};

/*
 * Writes up to `room` guesses that meet the position's demand, best first, and returns how many.
 * Adds the vector operations that it took, roughly, to `work`.
 */
size_t shortlist_make(struct pattern_table *table, const struct position *position,
                      struct prospect *list, size_t room, uint64_t *work);
