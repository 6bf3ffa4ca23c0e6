#include "test/unit/plain_search.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/caddie/word_blocks.h"

struct plain {
    const struct word_lists *lists;
    bool hard;
    size_t width;
    struct weighted_word *answers; /* those left after the opener, heaviest first */
    size_t answer_count;
    uint8_t *patterns; /* of those, for each guess in turn */
};

struct place {
    const size_t *answers;
    size_t count;
    struct word previous;
    uint8_t shown;
};

static double weight_of(const struct plain *plain, struct place place)
{
    double weight = 0;
    for (size_t i = 0; i < place.count; i++) {
        weight += plain->answers[place.answers[i]].weight;
    }
    return weight;
}

static void mark_all(const struct plain *plain, struct word word, uint8_t *patterns)
{
    for (size_t i = 0; i < plain->answer_count; i++) {
        patterns[i] = pattern_of(marks_for(word, plain->answers[i].word));
    }
}

/* It may write over the answers that it reads. */
static struct place narrow(struct place place, struct word word, const uint8_t *patterns,
                           uint8_t shown, size_t *kept)
{
    struct place next = {kept, 0, word, shown};
    for (size_t i = 0; i < place.count; i++) {
        if (patterns[place.answers[i]] == shown) {
            kept[next.count++] = place.answers[i];
        }
    }
    return next;
}

static double best_cost(const struct plain *plain, struct place place);

static double cost_after(const struct plain *plain, struct place place, struct word word,
                         const uint8_t *patterns)
{
    size_t *kept = memory_new(place.count, sizeof *kept);
    bool seen[PATTERN_COUNT] = {[PATTERN_SOLVED] = true};
    double cost = weight_of(plain, place);
    for (size_t i = 0; i < place.count; i++) {
        uint8_t shown = patterns[place.answers[i]];
        if (!seen[shown]) {
            seen[shown] = true;
            cost += best_cost(plain, narrow(place, word, patterns, shown, kept));
        }
    }
    free(kept);
    return cost;
}

/* Infinite for a guess that is not allowed, or tells nothing. */
static double estimate(const struct plain *plain, struct place place, size_t guess)
{
    if (plain->hard &&
        marks_check_hard(plain->lists->guesses[guess], place.previous, pattern_marks(place.shown))
                .rule != HARD_KEPT) {
        return INFINITY;
    }
    const uint8_t *patterns = &plain->patterns[guess * plain->answer_count];
    uint16_t sizes[PATTERN_COUNT] = {0};
    double sum = 0;
    for (size_t i = 0; i < place.count; i++) {
        uint8_t shown = patterns[place.answers[i]];
        int heavier = sizes[shown]++;
        double guesses = heavier == 0 ? 1 : 2 + 1.1 * (heavier - 1) / (heavier + 9);
        sum += shown == PATTERN_SOLVED ? 0 : guesses * plain->answers[place.answers[i]].weight;
    }
    uint8_t first = patterns[place.answers[0]];
    return sizes[first] == place.count && first != PATTERN_SOLVED ? INFINITY : sum;
}

static double best_cost(const struct plain *plain, struct place place)
{
    if (place.count <= 2) {
        return 2 * weight_of(plain, place) - plain->answers[place.answers[0]].weight;
    }
    size_t count = plain->lists->guess_count;
    double *estimates = memory_new(count, sizeof *estimates);
    for (size_t guess = 0; guess < count; guess++) {
        estimates[guess] = estimate(plain, place, guess);
    }
    double best = INFINITY;
    for (size_t followed = 0; followed < plain->width; followed++) {
        size_t next = 0;
        for (size_t guess = 1; guess < count; guess++) {
            next = estimates[guess] < estimates[next] ? guess : next;
        }
        if (isinf(estimates[next])) {
            break;
        }
        estimates[next] = INFINITY;
        best = fmin(best, cost_after(plain, place, plain->lists->guesses[next],
                                     &plain->patterns[next * plain->answer_count]));
    }
    free(estimates);
    return best;
}

static int compare_weights(const void *first, const void *second)
{
    const struct weighted_word *one = first;
    const struct weighted_word *other = second;
    return (one->weight < other->weight) - (one->weight > other->weight);
}

void plain_review(const struct word_lists *lists, const struct played_game *game, size_t width,
                  struct plain_verdict verdicts[static REVIEW_ROWS_MAX])
{
    struct arena arena = {0};
    struct plain plain = {lists, game->hard, width,
                          .answers = arena_new(&arena, lists->answer_count, sizeof *plain.answers)};
    size_t *kept = arena_new(&arena, lists->answer_count, sizeof *kept);
    uint8_t *patterns = arena_new(&arena, lists->answer_count, 1);
    uint8_t shown = pattern_of(marks_for(game->guesses[0], game->answer));
    for (size_t i = 0; i < lists->answer_count; i++) {
        kept[i] = i;
        if (pattern_of(marks_for(game->guesses[0], lists->answers[i].word)) == shown) {
            plain.answers[plain.answer_count++] = lists->answers[i];
        }
    }
    qsort(plain.answers, plain.answer_count, sizeof *plain.answers, compare_weights);
    plain.patterns = arena_new(&arena, lists->guess_count, plain.answer_count);
    for (size_t guess = 0; guess < lists->guess_count; guess++) {
        mark_all(&plain, lists->guesses[guess], &plain.patterns[guess * plain.answer_count]);
    }
    struct place place = {kept, plain.answer_count, game->guesses[0], shown};
    for (int row = 1; row < game->count; row++) {
        struct word word = game->guesses[row];
        mark_all(&plain, word, patterns);
        double played = cost_after(&plain, place, word, patterns);
        double weight = weight_of(&plain, place);
        verdicts[row] = (struct plain_verdict){fmin(best_cost(&plain, place), played) / weight,
                                               played / weight};
        place = narrow(place, word, patterns, pattern_of(marks_for(word, game->answer)), kept);
    }
    arena_release(&arena);
}
