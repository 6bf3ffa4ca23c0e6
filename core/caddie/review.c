#include "core/caddie/review.h"

#include <math.h>
#include <stdlib.h>

#include "core/caddie/solver.h"

enum {
    FULL_LIST = 12000,
    OPENER_WIDTH = 12,
    UNLISTED_WEIGHT = 1,
};

/* In vector operations, of which a processor does some billions a second. */
static const uint64_t GAME_WORK = 1000000000;
static const uint64_t OPENER_WORK = 100000000000;

/* The heaviest few stand for the rest, so equals are shuffled: alphabetical order is biased. */
static uint32_t shuffled(struct word word)
{
    uint32_t number = 0;
    for (int i = 0; i < WORD_LENGTH; i++) {
        number = number * ALPHABET_SIZE + (uint32_t)(word.letters[i] - 'a');
    }
    number *= 2654435761U;
    return (number ^ number >> 15U) * 2246822519U;
}

static int compare_answers(const void *first, const void *second)
{
    const struct possible_answer *one = first;
    const struct possible_answer *other = second;
    if (one->weight != other->weight) {
        return one->weight > other->weight ? -1 : 1;
    }
    return shuffled(one->word) < shuffled(other->word) ? -1 : 1;
}

/* Every answer in the lists' order, with room for one more. */
static struct possible_answer *list_answers(struct arena *arena, const struct word_lists *lists)
{
    struct possible_answer *all = arena_new(arena, lists->answer_count + 1, sizeof *all);
    for (size_t i = 0; i < lists->answer_count; i++) {
        all[i] =
            (struct possible_answer){lists->answers[i].word, (uint16_t)i, lists->answers[i].weight};
    }
    return all;
}

static struct solver open_solver(const struct word_lists *lists, bool hard, size_t width,
                                 uint64_t work_limit)
{
    /* Following up a word takes time in proportion to the list, so a short one affords more. */
    size_t affordable = width * FULL_LIST / (lists->guess_count + 1);
    size_t all = lists->guess_count + lists->answer_count + 1;
    width = affordable > width ? affordable : width;
    return (struct solver){
        .guesses = lists->guesses,
        .table = pattern_table_new(lists->guesses, lists->guess_count, lists->answer_count + 1),
        .hard = hard,
        .width = width < all ? width : all,
        .work_limit = work_limit,
    };
}

static bool is_answer(const struct word_lists *lists, struct word word)
{
    size_t i = 0;
    while (i < lists->answer_count && !dictionary_same_word(lists->answers[i].word, word)) {
        i++;
    }
    return i < lists->answer_count;
}

static bool is_listed(const struct word_lists *lists, struct word word)
{
    size_t i = 0;
    while (i < lists->guess_count && !dictionary_same_word(lists->guesses[i], word)) {
        i++;
    }
    return i < lists->guess_count || is_answer(lists, word);
}

/* The answers that a row keeps, and those that it rules out, each in the order that they had. */
struct cut {
    struct possible_answer *kept;
    size_t kept_count;
    struct position ruled_out;
    int usually_kept;
};

static int median_size(const size_t *sizes, const double *weights, double total)
{
    size_t median = SIZE_MAX;
    for (int pattern = 0; pattern < PATTERN_COUNT; pattern++) {
        double no_larger = 0;
        for (int other = 0; sizes[pattern] < median && other < PATTERN_COUNT; other++) {
            no_larger += sizes[other] <= sizes[pattern] ? weights[other] : 0;
        }
        median = 2 * no_larger >= total ? sizes[pattern] : median;
    }
    return (int)median;
}

static struct cut cut_by(struct arena *arena, const struct position *position,
                         const struct review_row *row)
{
    struct possible_answer *ruled_out = arena_new(arena, position->count, sizeof *ruled_out);
    struct cut cut = {.kept = arena_new(arena, position->count, sizeof *cut.kept),
                      .ruled_out = {.answers = ruled_out}};
    size_t sizes[PATTERN_COUNT] = {0};
    double weights[PATTERN_COUNT] = {0};
    uint8_t shown = pattern_of(row->marks);
    for (size_t i = 0; i < position->count; i++) {
        struct possible_answer answer = position->answers[i];
        uint8_t pattern = pattern_of(marks_for(row->word, answer.word));
        sizes[pattern]++;
        weights[pattern] += answer.weight;
        if (pattern == shown) {
            cut.kept[cut.kept_count++] = answer;
        } else {
            ruled_out[cut.ruled_out.count++] = answer;
        }
    }
    cut.usually_kept = median_size(sizes, weights, position_weight(position));
    return cut;
}

/*
 * Judges the rows from `index` on, last first, and returns the cost of best play before that row.
 * The player's word is always among those compared, and the position that it led to is valued only
 * once: so no row loses less than nothing, and the rows add up.
 */
static double judge_rows(struct solver *solver, struct arena *arena, const struct position *before,
                         struct review *review, int index)
{
    if (index == review->count) {
        return review->solved ? 0 : solver_best(solver, before, INFINITY).cost;
    }
    struct review_row *row = &review->rows[index];
    struct cut cut = cut_by(arena, before, row);
    struct position after = {.answers = cut.kept, .count = cut.kept_count};
    if (solver->hard) {
        after.demand = hard_demand_after(row->word, pattern_of(row->marks));
    }
    row->left = (int)after.count;
    if (index == 0) {
        qsort(cut.kept, cut.kept_count, sizeof *cut.kept, compare_answers);
        review->usually_left = cut.usually_kept;
        review->expected =
            1 + judge_rows(solver, arena, &after, review, 1) / position_weight(&after);
        return 0;
    }
    double rest = judge_rows(solver, arena, &after, review, index + 1);
    double played =
        solver_after(solver, &cut.ruled_out, row->word) + position_weight(&after) + rest;
    struct play best = solver_best(solver, before, played);
    best = best.cost < played ? best : (struct play){row->word, played};
    row->best = best.word;
    row->strokes_lost = (played - best.cost) / position_weight(before);
    row->luck = played / position_weight(before) - 1 - rest / position_weight(&after);
    return best.cost;
}

struct review review_game(const struct word_lists *lists, const struct played_game *game)
{
    struct review review = {
        .count = game->count,
        .solved = dictionary_same_word(game->guesses[game->count - 1], game->answer),
    };
    for (int i = 0; i < game->count; i++) {
        review.rows[i].word = game->guesses[i];
        review.rows[i].marks = marks_for(game->guesses[i], game->answer);
    }
    struct arena arena = {0};
    struct possible_answer *all = list_answers(&arena, lists);
    struct position start = {.answers = all, .count = lists->answer_count};
    if (!is_answer(lists, game->answer)) {
        all[start.count++] =
            (struct possible_answer){game->answer, (uint16_t)lists->answer_count, UNLISTED_WEIGHT};
    }
    struct solver solver = open_solver(lists, game->hard, REVIEW_WIDTH, GAME_WORK);
    judge_rows(&solver, &arena, &start, &review, 0);
    pattern_table_free(solver.table);
    arena_release(&arena);
    for (struct review_row *row = &review.rows[1]; row < &review.rows[review.count]; row++) {
        review.strokes_lost += row->strokes_lost;
        review.luck += row->luck;
        if (!is_listed(lists, row->best)) {
            row->best = (struct word){0};
        }
    }
    return review;
}

double review_opener(const struct word_lists *lists, struct word opener, bool hard)
{
    struct arena arena = {0};
    struct possible_answer *all = list_answers(&arena, lists);
    qsort(all, lists->answer_count, sizeof *all, compare_answers);
    struct position start = {.answers = all, .count = lists->answer_count};
    struct solver solver = open_solver(lists, hard, OPENER_WIDTH, OPENER_WORK);
    double mean = solver_after(&solver, &start, opener) / position_weight(&start);
    pattern_table_free(solver.table);
    arena_release(&arena);
    return mean;
}
