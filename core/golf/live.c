#include "core/golf/live.h"

#include <string.h>

const struct round *live_round(const struct timeline *timeline, struct moment now)
{
    const struct round *round = timeline_open_round(timeline, now);
    for (size_t i = timeline->round_count; round == NULL && i > 0; i--) {
        if (timeline_is_finished(timeline, &timeline->rounds[i - 1], now)) {
            round = &timeline->rounds[i - 1];
        }
    }
    return round;
}

/* Moves those who played `hole` to the front, in their order, and ranks them among themselves. */
static size_t rank_those_who_played(struct card *cards, size_t count, int hole)
{
    size_t ranked = 0;
    for (size_t i = 0; i < count; i++) {
        struct card card = cards[i];
        if (card.played[hole]) {
            memmove(&cards[ranked + 1], &cards[ranked], (i - ranked) * sizeof *cards);
            cards[ranked++] = card;
        }
    }
    tally_rank(cards, ranked, false);
    return ranked;
}

static void take_off_last_hole(struct card *card)
{
    card->hole_count--;
    tally_add_up(card);
    card->rank = 0;
}

struct live live_tally(const struct timeline *timeline, const struct round *round,
                       struct moment now, const struct submission *submissions, size_t count,
                       struct card *cards)
{
    struct live live = {.round = round, .cards = cards};
    live.closed_holes = timeline_closed_holes(timeline, round, now);
    live.today_is_hole =
        round_hole_index(round, timeline_time_at(timeline, now).day) >= live.closed_holes;
    live.finished = timeline_is_finished(timeline, round, now);
    int holes = live.closed_holes + live.today_is_hole;
    struct tally_scope scope = {round, holes, holes, live.finished};
    live.count = tally_cards(scope, submissions, count, cards);
    live.ranked_count = live.today_is_hole
                            ? rank_those_who_played(cards, live.count, live.closed_holes)
                            : live.count;
    for (size_t i = live.ranked_count; i < live.count; i++) {
        take_off_last_hole(&cards[i]);
    }
    return live;
}

const struct card *live_card_of(const struct live *live, const char *user)
{
    for (size_t i = 0; i < live->count; i++) {
        if (strcmp(live->cards[i].user, user) == 0) {
            return &live->cards[i];
        }
    }
    return NULL;
}
