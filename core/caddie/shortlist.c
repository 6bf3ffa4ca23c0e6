#include "core/caddie/shortlist.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"

enum {
    ROWS_MAX = 512,
    MARKING_WORK = 100,
    /* These keep the crowding of a whole sample within 16 bits. */
    WEIGHT_STEPS = 16,
    SHARING_PENALTY = 8,
};

typedef uint16_t half_vector __attribute__((vector_size(BLOCK_WORDS)));

struct pattern_table {
    struct word_block *guesses;
    size_t guess_count;
    size_t block_count;
    size_t answer_count;
    const byte_vector **row_of; /* for each answer's id, or NULL */
    byte_vector *rows;
    size_t row_count;
};

struct sample {
    size_t count;
    const byte_vector *rows[SHORTLIST_SAMPLE];
    half_vector weights[SHORTLIST_SAMPLE];
};

struct pattern_table *pattern_table_new(const struct word *guesses, size_t guess_count,
                                        size_t answer_count)
{
    size_t blocks = blocks_for(guess_count);
    size_t rows = answer_count < ROWS_MAX ? answer_count : ROWS_MAX;
    struct pattern_table *table = memory_new(1, sizeof *table);
    *table = (struct pattern_table){
        .guesses = memory_new(blocks, sizeof *table->guesses),
        .guess_count = guess_count,
        .block_count = blocks,
        .answer_count = answer_count,
        .row_of = memory_new(answer_count, sizeof *table->row_of),
        .rows = memory_resize(NULL, rows * blocks * sizeof *table->rows),
    };
    for (size_t i = 0; i < blocks * BLOCK_WORDS; i++) {
        blocks_put(table->guesses, i, guesses[i < guess_count ? i : 0]);
    }
    return table;
}

void pattern_table_free(struct pattern_table *table)
{
    free(table->guesses);
    free(table->row_of);
    free(table->rows);
    free(table);
}

static void take_sample(struct pattern_table *table, const struct position *position,
                        struct sample *sample, uint64_t *work)
{
    sample->count = position->count < SHORTLIST_SAMPLE ? position->count : SHORTLIST_SAMPLE;
    if (table->row_count + sample->count > ROWS_MAX) {
        memset(table->row_of, 0, table->answer_count * sizeof *table->row_of);
        table->row_count = 0;
    }
    for (size_t i = 0; i < sample->count; i++) {
        const struct possible_answer *answer = &position->answers[i];
        if (table->row_of[answer->id] == NULL) {
            byte_vector *row = &table->rows[table->row_count++ * table->block_count];
            blocks_mark_answer(table->guesses, table->block_count, answer->word, row);
            table->row_of[answer->id] = row;
            *work += table->block_count * MARKING_WORK;
        }
        double share = answer->weight / position->answers[0].weight;
        sample->rows[i] = table->row_of[answer->id];
        sample->weights[i] = (half_vector){0} + (uint16_t)(1 + share * (WEIGHT_STEPS - 1));
    }
}

static bool any(byte_vector vector)
{
    uint64_t halves[2];
    memcpy(halves, &vector, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

/* Sums for the 16 guesses of a block: those in the low byte of each pair, and in the high. */
struct crowding {
    half_vector low;
    half_vector high;
};

static byte_vector is_below(struct crowding crowding, uint16_t bar)
{
    return (byte_vector)(((half_vector)(crowding.low < bar) & 0xFF) |
                         ((half_vector)(crowding.high < bar) << 8));
}

static uint16_t crowding_at(struct crowding crowding, size_t index)
{
    bool is_low = ((byte_vector)((half_vector){0} + 1))[index] == 1; /* in either byte order */
    return is_low ? crowding.low[index / 2] : crowding.high[index / 2];
}

/*
 * An answer that shares its pattern with a heavier one costs another guess, and a little more for
 * each further one. Comparing all pairs, for 16 guesses at once, beats counting for each guess.
 * Gives up once no guess can stay below `bar`.
 */
static struct crowding find_crowding(const struct sample *sample, size_t block, uint16_t bar,
                                     uint64_t *work)
{
    struct crowding crowding = {0};
    byte_vector patterns[SHORTLIST_SAMPLE];
    size_t seen = 0;
    for (; seen < sample->count && (seen % 8 != 0 || any(is_below(crowding, bar))); seen++) {
        byte_vector pattern = patterns[seen] = sample->rows[seen][block];
        byte_vector sharers = {0};
#pragma GCC unroll 4
        for (size_t heavier = 0; heavier < seen; heavier++) {
            sharers -= (byte_vector)(patterns[heavier] == pattern);
        }
        half_vector penalty =
            (half_vector)(sharers + ((byte_vector)(sharers != 0) & SHARING_PENALTY));
        crowding.low += (penalty & 0xFF) * sample->weights[seen];
        crowding.high += (penalty >> 8) * sample->weights[seen];
    }
    *work += seen * (seen + 16);
    return crowding;
}

/* A full list drops its worst, which may be the newcomer. Returns the new count. */
static size_t insert(struct prospect *list, size_t count, size_t room, struct prospect prospect)
{
    size_t at = count;
    for (; at > 0 && list[at - 1].crowding > prospect.crowding; at--) {
        if (at < room) {
            list[at] = list[at - 1];
        }
    }
    if (at < room) {
        list[at] = prospect;
    }
    return count < room ? count + 1 : room;
}

size_t shortlist_make(struct pattern_table *table, const struct position *position,
                      struct prospect *list, size_t room, uint64_t *work)
{
    struct sample sample;
    take_sample(table, position, &sample, work);
    size_t count = 0;
    for (size_t block = 0; block < table->block_count; block++) {
        byte_vector wanted = block_meets(&table->guesses[block], &position->demand);
        *work += 16 * (uint64_t)(1 + position->demand.count);
        if (!any(wanted)) {
            continue;
        }
        uint16_t bar = count < room ? UINT16_MAX : list[room - 1].crowding;
        struct crowding crowding = find_crowding(&sample, block, bar, work);
        wanted &= is_below(crowding, bar);
        for (size_t i = 0; any(wanted) && i < BLOCK_WORDS; i++) {
            size_t guess = block * BLOCK_WORDS + i;
            if (wanted[i] != 0 && guess < table->guess_count) {
                count = insert(list, count, room,
                               (struct prospect){(uint32_t)guess, crowding_at(crowding, i)});
            }
        }
        if (count > 0 && list[0].crowding == 0 && sample.count == position->count) {
            break; /* only a possible answer could do better */
        }
    }
    return count;
}
