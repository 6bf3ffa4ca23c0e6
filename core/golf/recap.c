#include "core/golf/recap.h"

#include "core/golf/stats.h"

struct recap recap_of(int puzzle, const struct submission *submissions, size_t count)
{
    struct recap recap = {.puzzle = puzzle, .best = SCORE_FAILED};
    int64_t strokes = 0;
    for (size_t i = 0; i < count; i++) {
        const struct submission *shot = &submissions[i];
        if (shot->puzzle != puzzle || periods_have(shot->disqualified, puzzle)) {
            continue;
        }
        recap.played++;
        strokes += shot->score;
        if (shot->score < recap.best) {
            recap.best = shot->score;
            recap.best_count = 0;
        }
        if (shot->score == recap.best && recap.best_count++ < RECAP_NAMED_MAX) {
            recap.best_shots[recap.best_count - 1] = shot;
        }
    }
    recap.average_hundredths = stats_average(strokes, recap.played);
    return recap;
}
