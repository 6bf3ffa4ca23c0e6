#include "core/golf/handicap.h"

#include "test/unit/support.h"

enum {
    DAYS = 100
};

/* For the players A, B and C. */
static struct handicap handicap_among(uint8_t scores[3][DAYS], const char *user)
{
    struct sheet_line lines[] = {{{"A", NULL}, scores[0], NULL},
                                 {{"B", NULL}, scores[1], NULL},
                                 {{"C", NULL}, scores[2], NULL}};
    struct score_sheet sheet = {.days = {0, DAYS - 1}, .lines = lines, .line_count = 3};
    struct arena arena = {0};
    sheet_add_up(&sheet, &arena);
    struct handicap handicap = handicap_of(&sheet, user);
    arena_release(&arena);
    return handicap;
}

static void it_is_the_gap_to_the_others_mean_over_twenty_more_days(void **state)
{
    (void)state;
    uint8_t scores[3][DAYS] = {{6, 1, 7}, {3, 0, 2}, {4}};
    assert_int_equal(handicap_among(scores, "A").days, 2);
    assert_int_equal(handicap_hundredths(handicap_among(scores, "A")), 34);
    assert_int_equal(handicap_hundredths(handicap_among(scores, "B")), -32);
    assert_int_equal(handicap_among(scores, "D").days, 0);
}

static void only_the_last_sixty_shared_days_count(void **state)
{
    (void)state;
    uint8_t scores[3][DAYS] = {0};
    for (int day = 0; day < DAYS; day++) {
        scores[0][day] = day < 30 ? 1 : 5;
        scores[1][day] = day < 90 ? 4 : 0;
    }
    assert_int_equal(handicap_hundredths(handicap_among(scores, "A")), 75);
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
