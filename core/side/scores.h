/* Which share of a side game counts, and what its score is worth. */
#pragma once

#include "core/golf/verdict.h"
#include "core/side/games.h"

/* A player has one for each game and day. The migrations explain each member. */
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
    bool withdrawn;
    bool imported; /* from a file, and so gives way to the player's own share */
};

enum side_verdict {
    SIDE_IGNORED,
    SIDE_KNOWN, /* it is the standing score itself */
    SIDE_COUNTS,
};

/* `standing` is the same player's for the same puzzle, or NULL. `sent_day` is the channel's. */
enum side_verdict side_judge(const struct side_score *sent, int sent_day,
                             const struct side_score *standing);

bool side_score_fits(const struct side_game *game, int score);
bool side_is_loss(const struct side_game *game, int score);

/* A score as golf has them: 1 is the best there is, and more is worse. And back again. */
int side_strokes(const struct side_game *game, int score);
int side_score_of(const struct side_game *game, int strokes);
int side_average_of(const struct side_game *game, int hundredths); /* from and to hundredths */

/* For golf's rulings. An entry of theirs that gives no score has any strokes. */
struct entry side_to_entry(const struct side_score *score);
struct side_score side_from_entry(const struct side_game *game, const char *player,
                                  const struct entry *entry);

/* From `3`, `3/6` or `x`; or for a timed game `1:37` or a number of seconds. */
bool side_typed_score(const struct side_game *game, const char *word, int *score);

/* Of scores that add up to `total`. Times are rounded so that averages that read alike tie. */
int side_total_strokes(const struct side_game *game, int games, int total);

struct side_summary {
    int best;
    int average_hundredths;
    int median; /* between two, halves round up */
};

/* All in strokes, of at least one score. Sorts them. */
struct side_summary side_summarise(int *strokes, size_t count);
