#include "core/golf/tally.h"

#include <stdlib.h>
#include <string.h>

#include "core/shares/share.h"

static int count_dropped(const struct card *card)
{
    int most = card->hole_count > 0 ? card->hole_count - 1 : 0;
    return card->scoring.drop < most ? card->scoring.drop : most;
}

void tally_add_up(struct card *card)
{
    card->total = 0;
    for (int hole = 0; hole < card->hole_count; hole++) {
        card->total += card->scores[hole];
    }
    card->net = card->total;
    memset(card->dropped, 0, sizeof card->dropped);
    int left = count_dropped(card);
    for (int score = SCORE_FAILED; left > 0 && score > 0; score--) {
        for (int hole = 0; left > 0 && hole < card->hole_count; hole++) {
            if (card->scores[hole] == score) {
                card->dropped[hole] = true;
                card->net -= score;
                left--;
            }
        }
    }
}

int tally_to_par(const struct card *card)
{
    return card->net - SCORE_PAR * (card->hole_count - count_dropped(card));
}

bool tally_won_on_countback(const struct card *card, const struct card *next)
{
    return card->net == next->net && card->rank < next->rank;
}

/* Negative if `left` ranks above `right`, and 0 if they share a rank. */
static int compare_merit(const struct card *left, const struct card *right, bool finished)
{
    int order = left->net - right->net;
    if (finished && left->scoring.ties == TIES_COUNTBACK) {
        for (int hole = left->hole_count - 1; order == 0 && hole >= 0; hole--) {
            order = left->scores[hole] - right->scores[hole];
        }
    }
    return order;
}

static int compare_cards(const struct card *left, const struct card *right, bool finished)
{
    int order = compare_merit(left, right, finished);
    if (order == 0) {
        order = strcmp(left->name != NULL ? left->name : left->user,
                       right->name != NULL ? right->name : right->user);
    }
    return order != 0 ? order : strcmp(left->user, right->user);
}

static int compare_open_cards(const void *left, const void *right)
{
    return compare_cards(left, right, false);
}

static int compare_finished_cards(const void *left, const void *right)
{
    return compare_cards(left, right, true);
}

void tally_rank(struct card *cards, size_t count, bool finished)
{
    if (count > 0) {
        qsort(cards, count, sizeof *cards, finished ? compare_finished_cards : compare_open_cards);
    }
    for (size_t i = 0; i < count; i++) {
        bool tied = i > 0 && compare_merit(&cards[i - 1], &cards[i], finished) == 0;
        cards[i].rank = tied ? cards[i - 1].rank : (int)i + 1;
        cards[i].won = finished && tally_rank_wins(cards[i].rank);
    }
}

static struct card card_of(const struct round *round, int scored_holes, bool finished,
                           const struct submission *submissions, size_t count)
{
    struct card card = {.hole_count = scored_holes, .scoring = round->format->scoring};
    if (scored_holes < round->length && !finished) {
        card.scoring.drop = 0; /* or early standings would rank everyone by one good day */
    }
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

struct card tally_card(const struct round *round, int scored_holes,
                       const struct submission *submissions, size_t count)
{
    return card_of(round, scored_holes, false, submissions, count);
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

const struct period *tally_disqualification(const struct round *round, struct periods disqualified)
{
    return periods_find(disqualified, round->holes, (size_t)round->hole_count);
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
        if (has_joined(scope, &submissions[first], length) &&
            tally_disqualification(scope.round, submissions[first].disqualified) == NULL) {
            cards[players++] = card_of(scope.round, scope.scored_holes, scope.finished,
                                       &submissions[first], length);
        }
        first += length;
    }
    tally_rank(cards, players, scope.finished);
    return players;
}

struct tallied_round tally_round(struct tally_scope scope, const struct submission *submissions,
                                 size_t count, struct card *cards)
{
    return (struct tallied_round){
        .round = scope.round,
        .closed_holes = scope.scored_holes,
        .finished = scope.finished,
        .cards = cards,
        .card_count = tally_cards(scope, submissions, count, cards),
        .submissions = submissions,
        .submission_count = count,
    };
}

const char *tally_score_name(int score)
{
    static const char *const NAMES[] = {"hole in one", "eagle",        "birdie",      "par",
                                        "bogey",       "double bogey", "triple bogey"};
    return NAMES[score - 1];
}
