/*
 * The caddie's search without its speed: words are marked one at a time, every guess is weighed in
 * every position, and nothing is cut short. At a width of all the guesses it is brute force.
 */
#pragma once

#include "core/caddie/review.h"

struct plain_verdict {
    double best;   /* V: the guesses that are still needed on average */
    double played; /* Q: the same if the row's word comes next */
};

/* Sets a verdict for each row but the first. The lists' guesses must include their answers. */
void plain_review(const struct word_lists *lists, const struct played_game *game, size_t width,
                  struct plain_verdict verdicts[static REVIEW_ROWS_MAX]);
