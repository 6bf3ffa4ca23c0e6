#include "core/caddie/solver.h"

#include <math.h>
#include <stdlib.h>

#include "core/base/memory.h"

enum {
    OPTIONS_MAX = 256, /* of the possible answers, and of other words beyond the width's share */
    WEIGHING_WORK = 24,
};

/* A word that might be played. */
struct option {
    struct word word;
    double bound; /* it cannot cost less */
    double estimate;
};

/* One position while it is searched. */
struct node {
    struct solver *solver;
    const struct position *position;
    double weight;
    struct word_block *answers;
    byte_vector *patterns; /* for the word last marked */
    struct option *options;
    size_t option_count;
    struct play best;
};

double position_weight(const struct position *position)
{
    double weight = 0;
    for (size_t i = 0; i < position->count; i++) {
        weight += position->answers[i].weight;
    }
    return weight;
}

/* At best the heaviest answer takes one guess, and all the others two. */
static double least_cost(const struct position *position)
{
    return 2 * position_weight(position) - position->answers[0].weight;
}

static struct node node_open(struct solver *solver, const struct position *position)
{
    size_t blocks = blocks_for(position->count);
    struct node node = {
        .solver = solver,
        .position = position,
        .weight = position_weight(position),
        .answers = memory_new(blocks, sizeof *node.answers),
        .patterns = memory_new(blocks, sizeof *node.patterns),
    };
    for (size_t i = 0; i < position->count; i++) {
        blocks_put(node.answers, i, position->answers[i].word);
    }
    return node;
}

static void node_close(struct node *node)
{
    free(node->answers);
    free(node->patterns);
    free(node->options);
}

static const uint8_t *mark(const struct node *node, struct word word)
{
    size_t count = node->position->count;
    blocks_mark_guess(word, node->answers, blocks_for(count), node->patterns);
    node->solver->work += WEIGHING_WORK * (count + BLOCK_WORDS);
    return (const uint8_t *)node->patterns;
}

/* The guesses that an answer usually takes after this one, if so many heavier ones stay with it. */
static double usual_guesses(unsigned heavier)
{
    return heavier == 0 ? 1 : 2 + 1.1 * (heavier - 1) / (heavier + 9);
}

/* Leaves out a word that tells nothing, and an outsider that is a possible answer after all. */
static void add_option(struct node *node, struct word word, bool outsider)
{
    const uint8_t *patterns = mark(node, word);
    uint16_t sizes[PATTERN_COUNT] = {0};
    struct option option = {word, node->weight, node->weight};
    for (size_t i = 0; i < node->position->count; i++) {
        unsigned heavier = sizes[patterns[i]]++;
        double weight = patterns[i] == PATTERN_SOLVED ? 0 : node->position->answers[i].weight;
        option.bound += weight * (1 + (heavier > 0));
        option.estimate += weight * usual_guesses(heavier);
    }
    if (!outsider || (sizes[PATTERN_SOLVED] == 0 && sizes[patterns[0]] < node->position->count)) {
        node->options[node->option_count++] = option;
    }
}

/* The cost of playing `word`, or infinity as soon as it cannot be below `ceiling`. */
static double follow(const struct node *node, struct word word, double ceiling)
{
    const struct position *position = node->position;
    const uint8_t *patterns = mark(node, word);
    uint16_t starts[PATTERN_COUNT + 1] = {0};
    for (size_t i = 0; i < position->count; i++) {
        starts[patterns[i]]++;
    }
    for (size_t pattern = 1; pattern <= PATTERN_COUNT; pattern++) {
        starts[pattern] = (uint16_t)(starts[pattern] + starts[pattern - 1]);
    }
    struct possible_answer *sorted = memory_new(position->count, sizeof *sorted);
    double cost = node->weight;
    for (size_t i = position->count; i-- > 0;) {
        sorted[--starts[patterns[i]]] = position->answers[i];
        cost += patterns[i] == PATTERN_SOLVED ? 0 : 2 * position->answers[i].weight;
    }
    for (size_t pattern = 0; pattern < PATTERN_SOLVED; pattern++) {
        cost -= starts[pattern] < starts[pattern + 1] ? sorted[starts[pattern]].weight : 0;
    }
    /* Each group has counted at its least cost, which for one or two answers is the true one. */
    for (size_t pattern = 0; pattern < PATTERN_SOLVED && cost < ceiling; pattern++) {
        size_t count = (size_t)(starts[pattern + 1] - starts[pattern]);
        if (count > 2) {
            struct position next = {.answers = &sorted[starts[pattern]], .count = count};
            if (node->solver->hard) {
                next.demand = hard_demand_after(word, (uint8_t)pattern);
            }
            cost -= least_cost(&next);
            cost += solver_best(node->solver, &next, ceiling - cost).cost;
        }
    }
    free(sorted);
    return cost < ceiling ? cost : INFINITY;
}

static size_t width_now(const struct solver *solver)
{
    return solver->work < solver->work_limit ? solver->width : 1;
}

/* Follows up the most promising options that might cost `most` or less, and beat the best. */
static void follow_options(struct node *node, double most)
{
    for (size_t followed = 0; followed < width_now(node->solver); followed++) {
        struct option *next = NULL;
        for (struct option *each = node->options; each < node->options + node->option_count;
             each++) {
            if (each->bound <= most && each->bound < node->best.cost &&
                (next == NULL || each->estimate < next->estimate)) {
                next = each;
            }
        }
        if (next == NULL) {
            return;
        }
        next->bound = INFINITY;
        double cost = follow(node, next->word, node->best.cost);
        if (cost < node->best.cost) {
            node->best = (struct play){next->word, cost};
        }
    }
}

static void add_outsiders(struct node *node, size_t room)
{
    struct solver *solver = node->solver;
    struct prospect *list = memory_new(room, sizeof *list);
    size_t count = shortlist_make(solver->table, node->position, list, room, &solver->work);
    for (size_t i = 0; i < count; i++) {
        add_option(node, solver->guesses[list[i].guess], true);
    }
    free(list);
}

struct play solver_best(struct solver *solver, const struct position *position, double ceiling)
{
    const struct play none = {.cost = INFINITY};
    if (least_cost(position) >= ceiling) {
        return none;
    }
    struct node node = node_open(solver, position);
    size_t insiders = position->count < OPTIONS_MAX ? position->count : OPTIONS_MAX;
    /* A sample misjudges, so more words get a second look. */
    size_t outsiders = 2 * solver->width + (position->count > SHORTLIST_SAMPLE ? insiders : 0);
    node.best.cost = ceiling;
    node.options = memory_resize(NULL, (insiders + outsiders) * sizeof *node.options);
    for (size_t i = 0; i < insiders; i++) {
        add_option(&node, position->answers[i].word, false);
    }
    /* After a word that cannot win, every answer takes a second guess at least. */
    follow_options(&node, 2 * node.weight);
    if (node.best.cost > 2 * node.weight) {
        add_outsiders(&node, outsiders);
        follow_options(&node, INFINITY);
    }
    node_close(&node);
    return node.best.cost < ceiling ? node.best : none;
}

double solver_after(struct solver *solver, const struct position *position, struct word word)
{
    struct node node = node_open(solver, position);
    double cost = follow(&node, word, INFINITY);
    node_close(&node);
    return cost;
}
