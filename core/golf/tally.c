#include "core/golf/tally.h"

#include <stdlib.h>
#include <string.h>

#include "core/shares/share.h"

void tally_add_up(struct card *card)
{
    card->total = 0;
    for (int hole = 0; hole < card->hole_count; hole++) {
        card->total += card->scores[hole];
    }
}

/* Negative if `left` ranks above `right`, and 0 if they share a rank. */
static int compare_merit(const struct card *left, const struct card *right)
{
    return left->total - right->total;
}

static int compare_cards(const void *left_card, const void *right_card)
{
    const struct card *left = left_card;
    const struct card *right = right_card;
    int order = compare_merit(left, right);
    if (order == 0) {
        order = strcmp(left->name != NULL ? left->name : left->user,
                       right->name != NULL ? right->name : right->user);
    }
    return order != 0 ? order : strcmp(left->user, right->user);
}

void tally_rank(struct card *cards, size_t count, bool finished)
{
    if (count > 0) {
        qsort(cards, count, sizeof *cards, compare_cards);
    }
    for (size_t i = 0; i < count; i++) {
        bool tied = i > 0 && compare_merit(&cards[i - 1], &cards[i]) == 0;
        cards[i].rank = tied ? cards[i - 1].rank : (int)i + 1;
        cards[i].won = finished && tally_rank_wins(cards[i].rank);
    }
}

struct card tally_card(const struct round *round, int scored_holes,
                       const struct submission *submissions, size_t count)
{
    struct card card = {.hole_count = scored_holes};
    for (size_t i = 0; i < count; i++) {
        int hole = round_hole_index(round, submissions[i].puzzle);
        card.user = submissions[i].user;
        card.name = submissions[i].name;
        if (hole >= 0 && hole < scored_holes) {
            card.scores[hole] = submissions[i].score;
            card.played[hole] = true;
        }
    }
    for (int hole = 0; hole < scored_holes; hole++) {
        if (!card.played[hole]) {
            card.scores[hole] = SCORE_FAILED;
        }
    }
    tally_add_up(&card);
    return card;
}

/* How many submissions from `first` on are by the same player. */
static size_t run_length(const struct submission *submissions, size_t count, size_t first)
{
    size_t end = first + 1;
    while (end < count && strcmp(submissions[end].user, submissions[first].user) == 0) {
        end++;
    }
    return end - first;
}

size_t tally_player_count(const struct submission *submissions, size_t count)
{
    size_t players = 0;
    for (size_t i = 0; i < count; i += run_length(submissions, count, i)) {
        players++;
    }
    return players;
}

static bool has_joined(struct tally_scope scope, const struct submission *submissions, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        int hole = round_hole_index(scope.round, submissions[i].puzzle);
        if (hole >= 0 && hole < scope.joined_holes) {
            return true;
        }
    }
    return false;
}

size_t tally_cards(struct tally_scope scope, const struct submission *submissions, size_t count,
                   struct card *cards)
{
    size_t players = 0;
    for (size_t first = 0; first < count;) {
        size_t length = run_length(submissions, count, first);
        if (has_joined(scope, &submissions[first], length)) {
            cards[players++] =
                tally_card(scope.round, scope.scored_holes, &submissions[first], length);
        }
        first += length;
    }
    tally_rank(cards, players, scope.finished);
    return players;
}

const char *tally_score_name(int score)
{
    static const char *const NAMES[] = {"hole in one", "eagle",        "birdie",      "par",
                                        "bogey",       "double bogey", "triple bogey"};
    return NAMES[score - 1];
}
