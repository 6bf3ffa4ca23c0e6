/*
 * Scores, days off and ended rounds, of any date and in any order, against a walk through the
 * calendar; and the cards and time away of the rounds that come of them.
 */
#include <string.h>

#include "core/golf/away.h"
#include "core/golf/tally.h"
#include "test/unit/golf_support.h"

enum {
    SEEDS = 1000,
    DAYS = 28,
    PLAYERS = 4,
    FACTS = 70,
};

static const char *const USERS[PLAYERS] = {"U0", "U1", "U2", "U3"};

struct facts {
    int scores[DAYS][PLAYERS]; /* 0 for none */
    bool skipped[DAYS];
    bool ended[DAYS];
};

struct naive_card {
    int scores[ROUND_HOLES_MAX];
    int total;
    int net;
    bool playing;
};

static struct naive_card naive_card(const struct facts *facts, const struct round *round,
                                    int player)
{
    struct naive_card card = {0};
    int counts[8] = {0};
    for (int hole = 0; hole < round->hole_count; hole++) {
        int score = facts->scores[round->holes[hole] - MONDAY][player];
        card.playing |= score > 0;
        card.scores[hole] = score > 0 ? score : 7;
        card.total += card.scores[hole];
        counts[card.scores[hole]]++;
    }
    int kept = 0;
    for (int score = 1; score <= 7; score++) {
        for (; counts[score] > 0; counts[score]--, kept++) {
            card.net +=
                kept == 0 || kept < round->hole_count - round->format->scoring.drop ? score : 0;
        }
    }
    return card;
}

static int naive_rank(const struct facts *facts, const struct round *round, int player)
{
    struct naive_card own = naive_card(facts, round, player);
    int rank = 1;
    for (int each = 0; each < PLAYERS; each++) {
        struct naive_card other = naive_card(facts, round, each);
        int hole = round->hole_count - 1;
        while (hole > 0 && own.scores[hole] == other.scores[hole]) {
            hole--;
        }
        bool counts_back =
            round->format->scoring.ties == TIES_COUNTBACK && other.scores[hole] < own.scores[hole];
        rank += other.playing && (other.net < own.net || (other.net == own.net && counts_back));
    }
    return rank;
}

static void compare_cards(const struct facts *facts, const struct round *round)
{
    struct submission submissions[DAYS * PLAYERS];
    size_t count = 0;
    for (int i = 0; i < DAYS * PLAYERS; i++) {
        int score = facts->scores[i % DAYS][i / DAYS];
        submissions[count] = (struct submission){
            .user = USERS[i / DAYS], .puzzle = MONDAY + i % DAYS, .score = score};
        count += score > 0;
    }
    struct card cards[PLAYERS];
    struct tally_scope scope = {round, round->hole_count, round->hole_count, true};
    size_t playing = 0;
    for (int player = 0; player < PLAYERS; player++) {
        playing += naive_card(facts, round, player).playing;
    }
    assert_int_equal(tally_cards(scope, submissions, count, cards), playing);
    for (size_t i = 0; i < playing; i++) {
        int player = cards[i].user[1] - '0';
        struct naive_card wanted = naive_card(facts, round, player);
        for (int hole = 0; hole < round->hole_count; hole++) {
            assert_int_equal(cards[i].scores[hole], wanted.scores[hole]);
        }
        assert_int_equal(cards[i].total, wanted.total);
        assert_int_equal(cards[i].net, wanted.net);
        assert_int_equal(cards[i].rank, naive_rank(facts, round, player));
    }
}

static bool is_playable(const struct facts *facts, const struct format *format, int day)
{
    return !facts->skipped[day] && (format->weekends || day % 7 < 5);
}

static bool ends_on(const struct facts *facts, const struct format *format, int day, int holes)
{
    bool more_this_week = false;
    for (int later = day + 1; later % 7 != 0; later++) {
        more_this_week |= is_playable(facts, format, later);
    }
    return facts->ended[day] || (format->weekly ? !more_this_week : holes == format->holes);
}

static void compare_rounds(const struct facts *facts, const struct course *course)
{
    const struct round *round = course->rounds;
    const struct format *format = course->formats;
    int holes = 0;
    for (int day = 0; day < DAYS; day++) {
        if (holes == 0) {
            format = &course->formats[MONDAY + day >= course->formats[1].first_puzzle];
        }
        if (memcmp(facts->scores[day], (int[PLAYERS]){0}, sizeof(int[PLAYERS])) != 0 &&
            is_playable(facts, format, day)) {
            assert_int_equal(round->number, round - course->rounds + 1);
            assert_int_equal(round->holes[holes++], MONDAY + day);
        }
        if (holes > 0 && ends_on(facts, format, day, holes)) {
            assert_ptr_equal(round->format, format);
            assert_int_equal(round->hole_count, holes);
            assert_int_equal(round->last_day, MONDAY + day);
            compare_cards(facts, round++);
            holes = 0;
        }
    }
    assert_int_equal(course->timeline.round_count, round - course->rounds + (holes > 0));
    assert_true(holes == 0 || round->hole_count == holes);
}

static struct format random_format(uint64_t *seed)
{
    struct format format = {.first_puzzle = MONDAY + seeded_below(seed, DAYS)};
    format.weekends = seeded_below(seed, 2);
    format.weekly = seeded_below(seed, 3) == 0;
    format.holes = format.weekly ? 7 : 1 + seeded_below(seed, 9);
    format.scoring.drop = seeded_below(seed, 2) ? seeded_below(seed, ROUND_DROP_MAX + 1) : 0;
    format.scoring.ties = (enum ties)seeded_below(seed, 2);
    return format;
}

static void rounds_follow_from_the_facts_alone(void **state)
{
    (void)state;
    for (uint64_t number = 0; number < SEEDS; number++) {
        uint64_t seed = number;
        struct facts facts = {0};
        struct course course;
        struct timeline *timeline = &course.timeline;
        course_start(&course, 3);
        course.formats[0] = random_format(&seed);
        course.formats[timeline->format_count++] = random_format(&seed);
        for (int i = 0; i < FACTS; i++) {
            int day = seeded_below(&seed, DAYS);
            int kind = seeded_below(&seed, 20);
            if (kind == 0) {
                facts.ended[day] = true;
                day_list_set(&timeline->round_ends, MONDAY + day, MONDAY + day, true);
            } else if (kind < 4) {
                int last = day + 1 < DAYS ? day + kind % 2 : day;
                facts.skipped[day] = facts.skipped[last] = kind < 3;
                day_list_set(&timeline->days_off, MONDAY + day, MONDAY + last, kind < 3);
            } else {
                facts.scores[day][kind % PLAYERS] = 3 + seeded_below(&seed, 5);
                course_set_played(&course, MONDAY + day, true);
            }
            timeline_plan(timeline);
            if (i % 10 == 9) {
                compare_rounds(&facts, &course);
            }
        }
    }
}

static void come_back(struct leave *leaves, size_t count, int today, int seen)
{
    for (size_t i = 0; i < count; i++) {
        if (away_lies_ahead(&leaves[i], today)) {
            leaves[i].back_day = today + 1;
            leaves[i].back_seen = seen;
        }
    }
}

/* The model keeps the calendar as it stood before each day's commands. */
static void a_round_is_excused_by_the_plans_made_before_it_could_begin(void **state)
{
    (void)state;
    for (uint64_t number = 0; number < SEEDS; number++) {
        uint64_t seed = number;
        int early = seeded_below(&seed, 2);
        bool plans[DAYS + 1][2 * DAYS] = {0};
        struct leave leaves[DAYS];
        size_t count = 0;
        for (int today = 0; today < DAYS; today++) {
            bool *plan = memcpy(plans[today + 1], plans[today], sizeof plans[0]);
            int kind = seeded_below(&seed, 6);
            int first = today + 1 + seeded_below(&seed, 4);
            int last = first + seeded_below(&seed, 5);
            if (kind == 0) {
                memset(&plan[first], true, (size_t)last - (size_t)first + 1);
                leaves[count++] =
                    (struct leave){first, last, today + early, AWAY_NOT_BACK, AWAY_NOT_BACK};
            } else if (kind == 1) {
                memset(&plan[today + 1], false, DAYS - 1);
                come_back(leaves, count, today, today + early);
            }
        }
        for (int day = 1; day < DAYS; day++) {
            const int holes[] = {day, day + 1 + seeded_below(&seed, 3)};
            const bool *plan = plans[day - early];
            assert_int_equal(away_excuses(leaves, count, holes, 2),
                             plan[holes[0]] || plan[holes[1]]);
            assert_int_equal(away_on(leaves, count, day), plans[DAYS][day]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rounds_follow_from_the_facts_alone),
        cmocka_unit_test(a_round_is_excused_by_the_plans_made_before_it_could_begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
