#include "core/golf/live.h"

#include "test/unit/golf_support.h"

enum {
    PLAYERS = 4,
};

/* Dave's Wednesday was sent early. */
static const struct submission SUBMISSIONS[] = {
    {"ann", NULL, MONDAY, 1, false, {0}},      {"bob", NULL, MONDAY, 6, false, {0}},
    {"bob", NULL, MONDAY + 1, 5, false, {0}},  {"cat", NULL, MONDAY + 1, 4, false, {0}},
    {"dave", NULL, MONDAY + 2, 2, false, {0}},
};

struct fixture {
    struct course course;
    struct card cards[PLAYERS];
};

static struct moment set_up(struct fixture *fixture, int today)
{
    course_start(&fixture->course, 3);
    course_play(&fixture->course, 7);
    return course_moment(&fixture->course, utc(today, 0, 0));
}

static struct live live_on(struct fixture *fixture, int today)
{
    struct moment now = set_up(fixture, today);
    const struct timeline *timeline = &fixture->course.timeline;
    return live_tally(timeline, live_round(timeline, now), now, SUBMISSIONS,
                      sizeof SUBMISSIONS / sizeof *SUBMISSIONS, fixture->cards);
}

static void assert_card(const struct card *card, const char *user, int rank, int total)
{
    assert_string_equal(card->user, user);
    assert_int_equal(card->rank, rank);
    assert_int_equal(card->total, total);
}

static void those_yet_to_play_follow_unranked_however_low_their_total(void **state)
{
    (void)state;
    struct fixture fixture;
    struct live live = live_on(&fixture, MONDAY + 1);
    assert_int_equal(live.ranked_count, 2);
    assert_int_equal(live.count, 3);
    assert_card(&live.cards[0], "bob", 1, 11);
    assert_card(&live.cards[1], "cat", 1, 11);
    assert_card(&live.cards[2], "ann", 0, 1);
    assert_null(live_card_of(&live, "dave"));
    assert_false(live.finished);
}

static void a_finished_round_ranks_everyone_until_it_is_announced(void **state)
{
    (void)state;
    struct fixture fixture;
    struct live live = live_on(&fixture, MONDAY + 3);
    assert_true(live.finished);
    assert_int_equal(live.ranked_count, PLAYERS);
    assert_card(&live.cards[0], "ann", 1, 15);
    assert_card(live_card_of(&live, "dave"), "dave", 2, 16);

    timeline_announce(&fixture.course.timeline);
    assert_null(
        live_round(&fixture.course.timeline, course_moment(&fixture.course, utc(THURSDAY, 0, 0))));
}

static void an_early_share_shows_no_round_before_its_day(void **state)
{
    (void)state;
    struct fixture fixture;
    struct moment sunday = set_up(&fixture, MONDAY - 1);
    assert_null(live_round(&fixture.course.timeline, sunday));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(those_yet_to_play_follow_unranked_however_low_their_total),
        cmocka_unit_test(a_finished_round_ranks_everyone_until_it_is_announced),
        cmocka_unit_test(an_early_share_shows_no_round_before_its_day),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
