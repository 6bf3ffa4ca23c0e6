#include "core/golf/handicap.h"

/* More than a sum's rounding error, which must not turn a whole stroke into 0.999. */
static const double TOLERANCE = 1e-9;

struct handicap handicap_of(const struct stats_score *scores, size_t count,
                            const struct day_total *totals)
{
    double behind = 0;
    int days = 0;
    for (size_t i = 0; i < count && days < HANDICAP_DAYS; i++) {
        struct day_total all = totals[scores[i].puzzle];
        if (all.players > 1) {
            behind += scores[i].score - (double)(all.strokes - scores[i].score) / (all.players - 1);
            days++;
        }
    }
    return (struct handicap){behind / (days + HANDICAP_LEVEL_DAYS), days};
}

int handicap_hundredths(struct handicap handicap)
{
    return (int)(100 * handicap.strokes +
                 (handicap.strokes < 0 ? -0.5 - TOLERANCE : 0.5 + TOLERANCE));
}

int handicap_strokes(struct handicap own, struct handicap other, int holes)
{
    int strokes = (int)(holes * (own.strokes - other.strokes) + TOLERANCE);
    strokes = strokes > 0 ? strokes : 0;
    return strokes < holes ? strokes : holes;
}
