#include "core/golf/handicap.h"

/* More than a sum's rounding error, which must not turn a whole stroke into 0.999. */
static const double TOLERANCE = 1e-9;

struct handicap handicap_of(const struct score_sheet *sheet, const char *user)
{
    const struct sheet_line *line = sheet_find(sheet, user);
    double behind = 0;
    int days = 0;
    for (int day = sheet->days.last;
         line != NULL && day >= sheet->days.first && days < HANDICAP_DAYS; day--) {
        int score = sheet_score(sheet, line, day);
        struct sheet_day all = sheet_field(sheet, day);
        if (score > 0 && all.played > 1) {
            behind += score - (double)(all.strokes - score) / (all.played - 1);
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
