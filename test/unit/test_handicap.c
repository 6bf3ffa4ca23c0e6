#include "core/golf/handicap.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

static void it_is_the_gap_to_the_others_mean_over_twenty_more_days(void **state)
{
    (void)state;
    /* 6 against 3 and 4; alone; 7 against 2. */
    const struct day_total totals[] = {{3, 13}, {1, 1}, {2, 9}};
    const struct stats_score scores[] = {{2, 7, false}, {1, 1, false}, {0, 6, false}};
    struct handicap handicap = handicap_of(scores, 3, totals);
    assert_int_equal(handicap.days, 2);
    assert_int_equal(handicap_hundredths(handicap), 34);
    assert_int_equal(handicap_hundredths(handicap_of(&(struct stats_score){2, 2, 0}, 1, totals)),
                     -24);
    assert_int_equal(handicap_of(&scores[1], 1, totals).days, 0);
}

static void only_the_last_sixty_shared_days_count(void **state)
{
    (void)state;
    struct day_total totals[100];
    struct stats_score scores[100];
    for (int day = 0; day < 100; day++) {
        int score = day < 30 ? 1 : 5;
        scores[99 - day] = (struct stats_score){day, score, false};
        totals[day] = day < 90 ? (struct day_total){2, score + 4} : (struct day_total){1, score};
    }
    assert_int_equal(handicap_hundredths(handicap_of(scores, 100, totals)), 75);
}

static void the_weaker_gets_whole_strokes_and_one_a_hole_at_most(void **state)
{
    (void)state;
    const struct handicap level = {0, 1};
    assert_int_equal(handicap_strokes((struct handicap){0.42, 1}, level, 7), 2);
    assert_int_equal(handicap_strokes(level, (struct handicap){0.42, 1}, 7), 0);
    assert_int_equal(handicap_strokes((struct handicap){2, 1}, level, 5), 5);
    /* In doubles, 0.3 - 0.1 is under a fifth. */
    assert_int_equal(handicap_strokes((struct handicap){0.3, 1}, (struct handicap){0.1, 1}, 5), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_the_gap_to_the_others_mean_over_twenty_more_days),
        cmocka_unit_test(only_the_last_sixty_shared_days_count),
        cmocka_unit_test(the_weaker_gets_whole_strokes_and_one_a_hole_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
