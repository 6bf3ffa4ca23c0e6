/* How a player scores beside those who had the same words. Higher is weaker. */
#pragma once

#include "core/golf/score_sheet.h"

enum {
    HANDICAP_DAYS = 60,
    HANDICAP_LEVEL_DAYS = 20, /* imagined days at the others' mean, so that luck counts less */
};

struct handicap {
    double strokes; /* a hole */
    int days;       /* that it comes from */
};

/* From the player's last HANDICAP_DAYS on the sheet that someone else played too. */
struct handicap handicap_of(const struct score_sheet *sheet, const char *user);

/* Halves round away from 0. */
int handicap_hundredths(struct handicap handicap);

/* What the first player gets from the second over so many holes: at most one on each. */
int handicap_strokes(struct handicap own, struct handicap other, int holes);
