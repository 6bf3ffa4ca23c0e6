#include "core/golf/rivalry.h"

static void add_day(struct rivalry *rivalry, int own, int other)
{
    int sign = (own < other) - (own > other);
    rivalry->days++;
    rivalry->won += sign > 0;
    rivalry->lost += sign < 0;
    rivalry->halved += sign == 0;
    rivalry->run = sign == rivalry->run_sign ? rivalry->run + 1 : 1;
    rivalry->run_sign = sign;
}

struct rivalry rivalry_compare(const struct stats_score *own, size_t own_count,
                               const struct stats_score *other, size_t other_count, int today)
{
    struct rivalry rivalry = {0};
    int strokes[2] = {0};
    size_t at = 0;
    for (size_t i = 0; i < own_count && own[i].puzzle <= today; i++) {
        while (at < other_count && other[at].puzzle < own[i].puzzle) {
            at++;
        }
        if (at < other_count && other[at].puzzle == own[i].puzzle) {
            add_day(&rivalry, own[i].score, other[at].score);
            strokes[0] += own[i].score;
            strokes[1] += other[at].score;
        }
    }
    rivalry.average_hundredths[0] = stats_average(strokes[0], rivalry.days);
    rivalry.average_hundredths[1] = stats_average(strokes[1], rivalry.days);
    return rivalry;
}
