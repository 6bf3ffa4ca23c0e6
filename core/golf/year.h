/* A year in review, from a score_sheet of its days. The forgotten count, but are never named. */
#pragma once

#include "core/golf/honours.h"
#include "core/golf/rivalry.h"
#include "core/golf/score_sheet.h"

enum {
    YEAR_MONTHS = 12,
    YEAR_REGULARS_MAX = 20,
};

/* What someone can be named for. Of two in which they rank alike, the earlier is chosen. */
enum feat {
    FEAT_CUPS,
    FEAT_AVERAGE, /* in hundredths, and the only one in which less is more */
    FEAT_ROUNDS,
    FEAT_ACES,
    FEAT_STREAK,
    FEAT_BEST_OF_DAY,
    FEAT_TWOS,
    FEAT_GAMES,
    FEAT_COUNT,
};

struct regular {
    const struct sheet_line *line;
    int figures[FEAT_COUNT];
    enum feat named_for; /* the one in which they rank highest */
    bool unmatched;      /* in it, by any other regular */
};

struct year_rivals {
    const struct sheet_line *lines[2]; /* NULL if there are none */
    struct rivalry rivalry;
};

/* Of the channel, or of one player. */
struct year {
    int games;
    int days_played;
    int average_hundredths;
    int month_averages[YEAR_MONTHS]; /* 0 for a month without games */

    /* -1 if no day had a field. A player's best is that on which they beat it by most. */
    int best_day;
    int hardest_day;

    int rounds;                  /* that were won: by anyone, or by the player */
    int titles[TITLE_TEAMS + 1]; /* the same, by kind */
    struct year_rivals closest;

    /* A channel's only. They played on a quarter of its days: Cup winners first, then the keenest.
     */
    const struct regular *regulars;
    size_t regular_count;
};

/* `own` is the player's line, or NULL for the channel. Wins and titles may be of any year. */
struct year year_review(struct arena *arena, const struct score_sheet *sheet,
                        const struct sheet_line *own, struct wins wins, struct titles titles);
