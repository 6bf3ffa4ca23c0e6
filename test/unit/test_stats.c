#include "core/golf/stats.h"

#include <stdlib.h>

#include "test/unit/support.h"

enum {
    DAYS = 60,
    HISTORIES = 20000
};

/* A character a day from puzzle 0: a score, `X`, or `.` for no game. */
static struct stats stats_of(const char *days, int today)
{
    struct stats_score scores[DAYS];
    size_t count = 0;
    for (int day = 0; days[day] != '\0'; day++) {
        if (days[day] != '.') {
            int score = days[day] == 'X' ? SCORE_FAILED : days[day] - '0';
            scores[count++] = (struct stats_score){day, score, false};
        }
    }
    return stats_compute(scores, count, today, NULL);
}

static void no_games_are_all_zero(void **state)
{
    (void)state;
    struct stats stats = stats_compute(NULL, 0, 2015, NULL);
    assert_memory_equal(&stats, &(struct stats){0}, sizeof stats);
}

static void a_streak_survives_until_today_is_over(void **state)
{
    (void)state;
    assert_int_equal(stats_of("343", 2).current_streak, 3);
    assert_int_equal(stats_of("343", 3).current_streak, 3);
    assert_int_equal(stats_of("343", 4).current_streak, 0);
    assert_int_equal(stats_of("343", 4).best_streak, 3);
    assert_int_equal(stats_of("343X", 3).current_streak, 0);
    assert_int_equal(stats_of("343.66", 5).current_streak, 2);
}

static void an_early_score_waits_for_its_day(void **state)
{
    (void)state;
    assert_int_equal(stats_of("34X", 1).played, 2);
    assert_int_equal(stats_of("34X", 1).current_streak, 2);
    assert_int_equal(stats_of("34X", 2).average_hundredths, 467);
}

static int model_streak(const int *by_day, int day)
{
    return day < 0 || by_day[day] == 0 || by_day[day] == SCORE_FAILED
               ? 0
               : 1 + model_streak(by_day, day - 1);
}

static int model_round(double sum, int count)
{
    return count == 0 ? 0 : (int)(sum / count + 0.500001);
}

static struct stats model(const int *by_day, const bool *hard, int today)
{
    struct stats stats = {0};
    int strokes = 0;
    int hard_games = 0;
    for (int day = today; day >= 0; day--) {
        if (by_day[day] != 0) {
            stats.played++;
            stats.distribution[by_day[day] - 1]++;
            strokes += by_day[day];
            hard_games += hard[day];
        }
        if (model_streak(by_day, day) > stats.best_streak) {
            stats.best_streak = model_streak(by_day, day);
        }
    }
    stats.average_hundredths = model_round(100.0 * strokes, stats.played);
    stats.hard_percent = model_round(100.0 * hard_games, stats.played);
    stats.current_streak = model_streak(by_day, by_day[today] != 0 ? today : today - 1);
    return stats;
}

static void random_histories_agree_with_a_model(void **state)
{
    (void)state;
    unsigned seed = 2015;
    for (int history = 0; history < HISTORIES; history++) {
        int by_day[DAYS] = {0};
        bool hard[DAYS] = {0};
        struct stats_score scores[DAYS];
        size_t count = 0;
        int keenness = rand_r(&seed) % 11;
        for (int day = 0; day < DAYS; day++) {
            if (rand_r(&seed) % 10 < keenness) {
                by_day[day] = 1 + rand_r(&seed) % SCORE_FAILED;
                hard[day] = rand_r(&seed) % 3 == 0;
                scores[count++] = (struct stats_score){day, by_day[day], hard[day]};
            }
        }
        int today = rand_r(&seed) % DAYS;
        struct stats expected = model(by_day, hard, today);
        struct stats actual = stats_compute(scores, count, today, NULL);
        assert_memory_equal(&actual, &expected, sizeof actual);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_games_are_all_zero),
        cmocka_unit_test(a_streak_survives_until_today_is_over),
        cmocka_unit_test(an_early_score_waits_for_its_day),
        cmocka_unit_test(random_histories_agree_with_a_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
