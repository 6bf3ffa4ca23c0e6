/* Comparing vectors gives -1 where it holds and 0 elsewhere, so subtracting the result counts. */
#include "core/caddie/word_blocks.h"

typedef int8_t count_vector __attribute__((vector_size(BLOCK_WORDS)));

uint8_t pattern_of(struct marks marks)
{
    int pattern = 0;
    for (int i = 0; i < WORD_LENGTH; i++) {
        pattern = 3 * pattern + (int)(marks.at[i] - MARK_MISS);
    }
    return (uint8_t)pattern;
}

struct marks pattern_marks(uint8_t pattern)
{
    struct marks marks;
    for (int i = WORD_LENGTH - 1; i >= 0; i--, pattern /= 3) {
        marks.at[i] = (enum mark)(MARK_MISS + pattern % 3);
    }
    return marks;
}

void blocks_put(struct word_block *blocks, size_t index, struct word word)
{
    for (int i = 0; i < WORD_LENGTH; i++) {
        blocks[index / BLOCK_WORDS].letters[i][index % BLOCK_WORDS] = (uint8_t)word.letters[i];
    }
}

static struct word_block repeat(struct word word)
{
    struct word_block block;
    for (int i = 0; i < WORD_LENGTH; i++) {
        block.letters[i] = (byte_vector){0} + (uint8_t)word.letters[i];
    }
    return block;
}

/* Hits aside, a letter is present if the answer has more copies than the guess has had so far. */
__attribute__((always_inline)) static inline byte_vector mark(const struct word_block *guesses,
                                                              const struct word_block *answers)
{
    byte_vector hits[WORD_LENGTH];
    byte_vector guessed[WORD_LENGTH];
    byte_vector hidden[WORD_LENGTH];
#pragma GCC unroll 5
    for (int i = 0; i < WORD_LENGTH; i++) {
        hits[i] = (byte_vector)(guesses->letters[i] == answers->letters[i]);
        guessed[i] = guesses->letters[i] & ~hits[i];
        hidden[i] = answers->letters[i] | hits[i];
    }
    byte_vector patterns = {0};
#pragma GCC unroll 5
    for (int i = 0; i < WORD_LENGTH; i++) {
        count_vector spare = {0};
#pragma GCC unroll 5
        for (int other = 0; other < WORD_LENGTH; other++) {
            if (other != i) {
                spare -= (count_vector)(guessed[i] == hidden[other]);
            }
            if (other < i) {
                spare += (count_vector)(guessed[i] == guessed[other]);
            }
        }
        patterns = patterns + patterns + patterns - hits[i] - hits[i] - (byte_vector)(spare > 0);
    }
    return patterns;
}

void blocks_mark_guess(struct word guess, const struct word_block *answers, size_t count,
                       byte_vector *patterns)
{
    struct word_block guesses = repeat(guess);
    for (size_t i = 0; i < count; i++) {
        patterns[i] = mark(&guesses, &answers[i]);
    }
}

void blocks_mark_answer(const struct word_block *guesses, size_t count, struct word answer,
                        byte_vector *patterns)
{
    struct word_block answers = repeat(answer);
    for (size_t i = 0; i < count; i++) {
        patterns[i] = mark(&guesses[i], &answers);
    }
}

struct hard_demand hard_demand_after(struct word guess, uint8_t pattern)
{
    struct marks marks = pattern_marks(pattern);
    struct hard_demand demand = {0};
    uint8_t copies[ALPHABET_SIZE] = {0};
    for (int i = 0; i < WORD_LENGTH; i++) {
        if (marks.at[i] != MARK_MISS) {
            demand.letters[demand.count].letter = (uint8_t)guess.letters[i];
            demand.letters[demand.count].copies = ++copies[guess.letters[i] - 'a'];
            demand.letters[demand.count++].place = marks.at[i] == MARK_HIT ? i : -1;
        }
    }
    return demand;
}

byte_vector block_meets(const struct word_block *block, const struct hard_demand *demand)
{
    byte_vector meets = ~(byte_vector){0};
    for (int i = 0; i < demand->count; i++) {
        uint8_t letter = demand->letters[i].letter;
        byte_vector copies = {0};
#pragma GCC unroll 5
        for (int place = 0; place < WORD_LENGTH; place++) {
            copies -= (byte_vector)(block->letters[place] == letter);
        }
        meets &= (byte_vector)(copies >= demand->letters[i].copies);
        if (demand->letters[i].place >= 0) {
            meets &= (byte_vector)(block->letters[demand->letters[i].place] == letter);
        }
    }
    return meets;
}
