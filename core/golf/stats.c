#include "core/golf/stats.h"

#include <assert.h>

/* Halves round up. Neither number is negative. */
static int rounded_ratio(int64_t numerator, int64_t denominator)
{
    return denominator == 0 ? 0 : (int)((2 * numerator + denominator) / (2 * denominator));
}

int stats_average(int64_t strokes, int64_t games)
{
    return rounded_ratio(100 * strokes, games);
}

static void add_totals(struct stats *stats, const struct stats_score *scores, size_t count)
{
    int64_t strokes = 0;
    int64_t hard = 0;
    for (size_t i = 0; i < count; i++) {
        assert(scores[i].score >= 1 && scores[i].score <= SCORE_FAILED);
        assert(i == 0 || scores[i - 1].puzzle < scores[i].puzzle);
        stats->distribution[scores[i].score - 1]++;
        strokes += scores[i].score;
        hard += scores[i].hard;
    }
    stats->played = (int)count;
    stats->average_hundredths = stats_average(strokes, stats->played);
    stats->hard_percent = rounded_ratio(100 * hard, stats->played);
}

static bool misses_a_day(int after, int before, const bool *excused)
{
    int day = after + 1;
    while (day < before && excused != NULL && excused[day]) {
        day++;
    }
    return day < before;
}

static void add_streaks(struct stats *stats, const struct stats_score *scores, size_t count,
                        int today, const bool *excused)
{
    int streak = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && misses_a_day(scores[i - 1].puzzle, scores[i].puzzle, excused)) {
            streak = 0;
        }
        streak = scores[i].score == SCORE_FAILED ? 0 : streak + 1;
        if (streak > stats->best_streak) {
            stats->best_streak = streak;
        }
    }
    if (count > 0 && !misses_a_day(scores[count - 1].puzzle, today, excused)) {
        stats->current_streak = streak;
    }
}

struct stats stats_compute(const struct stats_score *scores, size_t count, int today,
                           const bool *excused)
{
    while (count > 0 && scores[count - 1].puzzle > today) {
        count--;
    }
    struct stats stats = {0};
    add_totals(&stats, scores, count);
    add_streaks(&stats, scores, count, today, excused);
    return stats;
}
