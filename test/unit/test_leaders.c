#include "core/golf/leaders.h"

#include <stdlib.h>
#include <time.h>

#include "test/unit/support.h"

enum {
    CHRISTMAS_2026 = 2015 /* a Friday */
};

static int not_negative(int day)
{
    return day < 0 ? 0 : day;
}

static void periods_begin_where_the_c_library_says(void **state)
{
    (void)state;
    const time_t puzzle_zero = 1624060800;
    for (int day = 0; day < 100 * 366; day++) {
        time_t instant = puzzle_zero + (time_t)day * 86400;
        struct tm date;
        gmtime_r(&instant, &date);
        assert_int_equal(leaders_first_day(LEADERS_WEEK, day),
                         not_negative(day - (date.tm_wday + 6) % 7));
        assert_int_equal(leaders_first_day(LEADERS_MONTH, day),
                         not_negative(day - date.tm_mday + 1));
        assert_int_equal(leaders_first_day(LEADERS_YEAR, day), not_negative(day - date.tm_yday));
        assert_int_equal(leaders_first_day(LEADERS_ALL, day), 0);
    }
}

static void the_minimum_grows_with_the_period(void **state)
{
    (void)state;
    assert_int_equal(leaders_minimum_games(LEADERS_WEEK, CHRISTMAS_2026 - 4, 0), 1);
    assert_int_equal(leaders_minimum_games(LEADERS_WEEK, CHRISTMAS_2026, 0), 2);
    assert_int_equal(leaders_minimum_games(LEADERS_WEEK, CHRISTMAS_2026 + 2, 0), 3);
    assert_int_equal(leaders_minimum_games(LEADERS_MONTH, CHRISTMAS_2026, 0), 10);
    assert_int_equal(leaders_minimum_games(LEADERS_YEAR, CHRISTMAS_2026, 0), 30);
    assert_int_equal(leaders_minimum_games(LEADERS_ALL, CHRISTMAS_2026, 0), 30);
    assert_int_equal(leaders_minimum_games(LEADERS_ALL, CHRISTMAS_2026, CHRISTMAS_2026 - 9), 5);
    assert_int_equal(leaders_minimum_games(LEADERS_ALL, CHRISTMAS_2026, CHRISTMAS_2026 + 1), 1);
}

static void wins_come_first_and_ties_share_a_rank(void **state)
{
    (void)state;
    struct leader leaders[] = {
        {.player = 0, .games = 2, .strokes = 4, .rounds_won = 5},
        {.player = 1, .games = 3, .strokes = 6},
        {.player = 2, .games = 6, .strokes = 22, .rounds_won = 1},
        {.player = 3, .games = 3, .strokes = 11, .rounds_won = 1},
        {.player = 4, .games = 3, .strokes = 15, .rounds_won = 2},
    };
    static const int players[] = {4, 2, 3, 1, 0};
    static const int ranks[] = {1, 2, 2, 4, 0};
    assert_int_equal(leaders_rank(leaders, 5, 3), 4);
    for (size_t i = 0; i < 5; i++) {
        assert_int_equal(leaders[i].player, players[i]);
        assert_int_equal(leaders[i].rank, ranks[i]);
    }
    assert_int_equal(leaders[1].average_hundredths, 367);
    assert_int_equal(leaders_rank(NULL, 0, 1), 0);
}

static void a_rank_counts_those_who_did_better(void **state)
{
    (void)state;
    enum {
        PLAYERS = 12,
        MINIMUM = 2
    };
    unsigned seed = 7;
    for (int board = 0; board < 5000; board++) {
        struct leader leaders[PLAYERS];
        for (size_t i = 0; i < PLAYERS; i++) {
            int games = rand_r(&seed) % 5;
            leaders[i] = (struct leader){.player = i,
                                         .games = games,
                                         .strokes = games * 3 + rand_r(&seed) % 3,
                                         .rounds_won = rand_r(&seed) % 3};
        }
        size_t ranked = leaders_rank(leaders, PLAYERS, MINIMUM);
        for (size_t i = 0; i < PLAYERS; i++) {
            const struct leader *me = &leaders[i];
            int better = 0;
            for (const struct leader *other = leaders; other < leaders + PLAYERS; other++) {
                better += other->games >= MINIMUM &&
                          (other->rounds_won > me->rounds_won ||
                           (other->rounds_won == me->rounds_won &&
                            other->strokes * me->games < me->strokes * other->games));
            }
            assert_int_equal(i < ranked, me->games >= MINIMUM);
            assert_int_equal(me->rank, i < ranked ? better + 1 : 0);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(periods_begin_where_the_c_library_says),
        cmocka_unit_test(the_minimum_grows_with_the_period),
        cmocka_unit_test(wins_come_first_and_ties_share_a_rank),
        cmocka_unit_test(a_rank_counts_those_who_did_better),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
