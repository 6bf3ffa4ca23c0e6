/* The words that a review reckons with. */
#pragma once

#include "core/base/memory.h"
#include "core/rooms/dictionary.h"

struct weighted_word {
    struct word word;
    double weight; /* above 0: how likely it is, beside the others */
};

struct word_lists {
    const struct weighted_word *answers; /* distinct. Each may also be guessed */
    size_t answer_count;
    const struct word *guesses; /* of two that are as good, the earlier is preferred */
    size_t guess_count;
};

/* For the daily puzzle, whose answers are not known to us, and for rooms. */
struct word_lists word_lists_daily(struct arena *arena);
struct word_lists word_lists_rooms(struct arena *arena);
