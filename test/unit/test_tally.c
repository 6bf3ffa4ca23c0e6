#include "core/golf/tally.h"

#include "core/base/buffer.h"
#include "test/unit/golf_support.h"

static const struct round ROUND = {.format = &(const struct format){.holes = 3},
                                   .number = 1,
                                   .holes = {MONDAY, WEDNESDAY, THURSDAY},
                                   .hole_count = 3};

/* The worked example of docs/playing.md, and a player of the next round. */
static const struct submission EXAMPLE[] = {
    {"A", NULL, MONDAY, 4, false, {0}},    {"A", NULL, THURSDAY, 3, false, {0}},
    {"B", NULL, MONDAY, 7, false, {0}},    {"B", NULL, WEDNESDAY, 3, true, {0}},
    {"B", NULL, THURSDAY, 4, false, {0}},  {"B", NULL, FRIDAY, 5, false, {0}},
    {"C", NULL, WEDNESDAY, 2, false, {0}}, {"C", NULL, THURSDAY, 6, false, {0}},
    {"D", NULL, FRIDAY, 1, false, {0}},
};
enum {
    EXAMPLE_COUNT = sizeof EXAMPLE / sizeof *EXAMPLE,
    PLAYERS = 4,
};

/* "1.A=4" is rank, player and total. */
static void assert_ranking(struct tally_scope scope, const struct submission *submissions,
                           size_t count, const char *expected)
{
    struct card cards[PLAYERS];
    struct buffer ranking = {0};
    size_t players = tally_cards(scope, submissions, count, cards);
    for (size_t i = 0; i < players; i++) {
        buffer_printf(&ranking, "%s%d.%s=%d", i > 0 ? " " : "", cards[i].rank, cards[i].user,
                      cards[i].total);
    }
    assert_string_equal(buffer_text(&ranking), expected);
    buffer_release(&ranking);
}

static void the_worked_example_hole_by_hole(void **state)
{
    (void)state;
    assert_int_equal(tally_player_count(EXAMPLE, EXAMPLE_COUNT), PLAYERS);
    assert_ranking((struct tally_scope){&ROUND, 1, 1, false}, EXAMPLE, EXAMPLE_COUNT,
                   "1.A=4 2.B=7");
    assert_ranking((struct tally_scope){&ROUND, 2, 2, false}, EXAMPLE, EXAMPLE_COUNT,
                   "1.C=9 2.B=10 3.A=11");
    assert_ranking((struct tally_scope){&ROUND, 3, 3, true}, EXAMPLE, EXAMPLE_COUNT,
                   "1.A=14 1.B=14 3.C=15");
}

static void someone_who_joined_this_morning_has_only_sevens(void **state)
{
    (void)state;
    assert_ranking((struct tally_scope){&ROUND, 1, 2, false}, EXAMPLE, EXAMPLE_COUNT,
                   "1.A=4 2.B=7 2.C=7");
}

static void no_submissions_make_no_cards(void **state)
{
    (void)state;
    assert_int_equal(tally_player_count(NULL, 0), 0);
    assert_ranking((struct tally_scope){&ROUND, 3, 3, true}, NULL, 0, "");
}

static void ties_are_listed_by_name_and_then_by_id(void **state)
{
    (void)state;
    const struct submission tied[] = {{"U1", "zoe", MONDAY, 4, false, {0}},
                                      {"U3", "amy", MONDAY, 4, false, {0}},
                                      {"U2", "amy", MONDAY, 4, false, {0}}};
    assert_ranking((struct tally_scope){&ROUND, 1, 1, false}, tied, 3, "1.U2=4 1.U3=4 1.U1=4");
}

static void the_lowest_totals_win_once_the_round_is_finished(void **state)
{
    (void)state;
    struct card cards[] = {
        {.user = "C", .net = 9}, {.user = "B", .net = 8}, {.user = "A", .net = 8}};
    tally_rank(cards, 3, true);
    assert_true(cards[0].won && cards[1].won && !cards[2].won);
    assert_string_equal(cards[2].user, "C");
    tally_rank(cards, 3, false);
    assert_false(cards[0].won || cards[1].won || cards[2].won);
}

static void a_card_tells_a_failure_from_a_missed_hole(void **state)
{
    (void)state;
    struct card card = tally_card(&ROUND, 2, &EXAMPLE[2], 1);
    assert_memory_equal(card.scores, ((int[]){7, 7}), 2 * sizeof(int));
    assert_true(card.played[0]);
    assert_false(card.played[1]);
}

static void scores_are_dropped_only_with_the_last_hole_or_at_the_end(void **state)
{
    (void)state;
    struct round round = ROUND;
    round.format = &(const struct format){.holes = 3, .scoring = {.drop = 1}};
    round.length = 3;
    const struct submission *b = &EXAMPLE[2];
    assert_int_equal(tally_card(&round, 2, b, 3).net, 7 + 3);
    assert_int_equal(tally_card(&round, 3, b, 3).net, 3 + 4);
    struct card card;
    assert_int_equal(tally_cards((struct tally_scope){&round, 2, 2, true}, b, 3, &card), 1);
    assert_int_equal(card.net, 3);
}

static void par_is_four(void **state)
{
    (void)state;
    assert_string_equal(tally_score_name(1), "hole in one");
    assert_string_equal(tally_score_name(4), "par");
    assert_string_equal(tally_score_name(7), "triple bogey");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_example_hole_by_hole),
        cmocka_unit_test(someone_who_joined_this_morning_has_only_sevens),
        cmocka_unit_test(no_submissions_make_no_cards),
        cmocka_unit_test(ties_are_listed_by_name_and_then_by_id),
        cmocka_unit_test(the_lowest_totals_win_once_the_round_is_finished),
        cmocka_unit_test(a_card_tells_a_failure_from_a_missed_hole),
        cmocka_unit_test(scores_are_dropped_only_with_the_last_hole_or_at_the_end),
        cmocka_unit_test(par_is_four),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
