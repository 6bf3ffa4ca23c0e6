/* Marks 16 words at a time, with the compiler's vector types. */
#pragma once

#include <stdint.h>

#include "core/rooms/marks.h"

enum {
    BLOCK_WORDS = 16, /* every 64-bit processor has vectors of so many bytes */

    /* A pattern is a row's marks as a number in base 3: 0 miss, 1 present, 2 hit. */
    PATTERN_SOLVED = 242,
    PATTERN_COUNT,
};

typedef uint8_t byte_vector __attribute__((vector_size(BLOCK_WORDS)));

/* The first letters of its words, then the second letters, and so on. */
struct word_block {
    byte_vector letters[WORD_LENGTH];
};

uint8_t pattern_of(struct marks marks);
struct marks pattern_marks(uint8_t pattern);

static inline size_t blocks_for(size_t words)
{
    return (words + BLOCK_WORDS - 1) / BLOCK_WORDS;
}

void blocks_put(struct word_block *blocks, size_t index, struct word word);

/* These write a vector of patterns for each of `count` blocks. */
void blocks_mark_guess(struct word guess, const struct word_block *answers, size_t count,
                       byte_vector *patterns);
void blocks_mark_answer(const struct word_block *guesses, size_t count, struct word answer,
                        byte_vector *patterns);

/* What hard mode asks of the guess after a row. Zeroed, it asks nothing. */
struct hard_demand {
    int count;
    struct {
        uint8_t letter;
        uint8_t copies;
        int place; /* where it must stay, or -1 */
    } letters[WORD_LENGTH];
};

struct hard_demand hard_demand_after(struct word guess, uint8_t pattern);

/* 255 for each word that meets the demand, and 0 for the others. */
byte_vector block_meets(const struct word_block *block, const struct hard_demand *demand);
