/* Which share of a side game counts, and what a player's scores add up to. */
#pragma once

#include "core/golf/leaders.h"
#include "core/side/games.h"

/* A player has one for each game and day. The migration explains each member. */
struct side_score {
    const struct side_game *game;
    int day;
    const char *player;
    const char *name; /* or NULL */
    int score;
    int64_t ts;
    int64_t sent_at;
    int64_t voided_at; /* or 0 */
    bool struck;
    bool corrected;
    bool answered;
};

enum side_verdict {
    SIDE_IGNORED,
    SIDE_KNOWN, /* it is the standing score itself */
    SIDE_COUNTS,
};

/* `standing` is the same player's for the same puzzle, or NULL. `sent_day` is the channel's. */
enum side_verdict side_judge(const struct side_score *sent, int sent_day,
                             const struct side_score *standing);

bool side_is_loss(const struct side_game *game, int score);

/* A count, or for a timed game `1:37` or a number of seconds. Negative if it is no such score. */
int side_typed_score(const struct side_game *game, const char *word);

struct side_summary {
    int best;
    int average_hundredths;
    int median; /* between two, halves round up */
};

/* Of at least one score. Sorts them. */
struct side_summary side_summarise(int *scores, size_t count);

/* One player's scores in one game. */
struct side_history {
    const int *days;
    const int *scores;
    size_t count;
};

/*
 * Fills in a leader for each history. All who have a day's lowest score win it, unless that is a
 * loss. Times are shown to the second, so averages that read the same tie. `lowest` is room for an
 * int for each day from `first_day` to `last_day`, outside which no history has one.
 */
void side_add_up(const struct side_game *game, const struct side_history *histories, size_t count,
                 int first_day, int last_day, int *lowest, struct leader *leaders);
