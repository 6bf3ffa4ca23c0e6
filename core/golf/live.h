/* A round as it stands this minute, today's scores included. */
#pragma once

#include "core/golf/tally.h"

struct live {
    const struct round *round;
    int closed_holes;
    bool today_is_hole; /* someone has played today, and it counts for this round */
    bool finished;

    /*
     * First the ranked cards. If today is a hole, those of the players yet to play it follow: they
     * have the closed holes only and rank 0, since their totals cannot be compared yet.
     */
    const struct card *cards;
    size_t ranked_count;
    size_t count;
};

/* The open round, or else the last finished one whose result is still to come; or NULL. */
const struct round *live_round(const struct timeline *timeline, struct moment now);

/* `submissions` and `cards` are as for tally_cards(). */
struct live live_tally(const struct timeline *timeline, const struct round *round,
                       struct moment now, const struct submission *submissions, size_t count,
                       struct card *cards);

/* NULL if the player is not in the round. */
const struct card *live_card_of(const struct live *live, const char *user);
