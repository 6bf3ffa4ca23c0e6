/* What is known at some point of a game. Internal to core/caddie/. */
#pragma once

#include "core/caddie/word_blocks.h"

struct possible_answer {
    struct word word;
    uint16_t id; /* distinct, and below the count that the table was made for */
    double weight;
};

struct position {
    const struct possible_answer *answers; /* those that still fit, heaviest first */
    size_t count;
    struct hard_demand demand;
};
