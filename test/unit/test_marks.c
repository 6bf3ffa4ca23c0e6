#include "core/rooms/marks.h"

#include "test/unit/room_support.h"

enum {
    GUESSES_PER_ANSWER = 200,
    PROPERTY_RUNS = 200000,
};

/* R5 by counting: a letter is present if fewer copies precede it than the answer has to spare. */
static enum mark naive_mark(const char *guess, const char *answer, int at)
{
    if (guess[at] == answer[at]) {
        return MARK_HIT;
    }
    int spare = 0;
    int earlier = 0;
    for (int i = 0; i < WORD_LENGTH; i++) {
        if (guess[i] != answer[i]) {
            spare += answer[i] == guess[at];
            earlier += i < at && guess[i] == guess[at];
        }
    }
    return earlier < spare ? MARK_PRESENT : MARK_MISS;
}

/* R6 by crossing out: each hit or present letter must find a copy of its own in the guess. */
static bool naive_keeps_hard_mode(struct word guess, struct word previous, struct marks marks)
{
    struct word unused = guess;
    for (int i = 0; i < WORD_LENGTH; i++) {
        if (marks.at[i] == MARK_MISS) {
            continue;
        }
        char *copy = strchr(unused.letters, previous.letters[i]);
        if (copy == NULL || (marks.at[i] == MARK_HIT && guess.letters[i] != previous.letters[i])) {
            return false;
        }
        *copy = '-';
    }
    return true;
}

/* So few letters that repeats, where marking goes wrong, are the rule. */
static struct word repetitive_word(uint64_t *seed)
{
    struct word word = {0};
    for (int i = 0; i < WORD_LENGTH; i++) {
        word.letters[i] = "aemz"[seeded_below(seed, 4)];
    }
    return word;
}

static void assert_agrees_with_naive(struct word guess, struct word answer)
{
    struct marks marks = marks_for(guess, answer);
    for (int i = 0; i < WORD_LENGTH; i++) {
        if (marks.at[i] != naive_mark(guess.letters, answer.letters, i)) {
            fail_msg("%s against %s, letter %d", guess.letters, answer.letters, i + 1);
        }
    }
}

static void r5_hits_come_first_then_presents_from_the_left(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"speed", "quite", "..p.."}, {"belts", "hello", ".HH.."}, {"geese", "those", "...HH"},
        {"allee", "label", "pppH."}, {"crane", "crane", "HHHHH"}, {"least", "stale", "ppHpp"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct marks marks = marks_for(word_of(cases[i][0]), word_of(cases[i][1]));
        char shown[WORD_LENGTH + 1] = "";
        for (int at = 0; at < WORD_LENGTH; at++) {
            shown[at] = "?.pH"[marks.at[at]];
        }
        assert_string_equal(shown, cases[i][2]);
    }
}

static void r5_agrees_with_a_naive_version_on_every_answer(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (size_t i = 0; i < dictionary_answer_count(); i++) {
        for (int guess = 0; guess < GUESSES_PER_ANSWER; guess++) {
            assert_agrees_with_naive(random_answer(&seed), dictionary_answer(i));
        }
    }
}

static void r5_agrees_with_a_naive_version_on_repeated_letters(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (int run = 0; run < PROPERTY_RUNS; run++) {
        struct word guess = repetitive_word(&seed);
        assert_agrees_with_naive(guess, repetitive_word(&seed));
    }
}

static void r6_names_the_breach(void **state)
{
    (void)state;
    static const struct {
        const char *answer, *previous, *guess;
        struct hard_breach breach;
    } cases[] = {
        {"hello", "belts", "lemon", {HARD_HIT_MOVED, 'l', 3, 0}},
        {"quite", "speed", "about", {HARD_LETTER_UNUSED, 'e', 0, 1}},
        {"erase", "speed", "stale", {HARD_LETTER_UNUSED, 'e', 0, 2}},
        {"quite", "speed", "crane", {HARD_KEPT, 0, 0, 0}}, /* the second E was a miss */
        {"quite", "speed", "spend", {HARD_KEPT, 0, 0, 0}}, /* misses and places may be reused */
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct word previous = word_of(cases[i].previous);
        struct marks marks = marks_for(previous, word_of(cases[i].answer));
        struct hard_breach breach = marks_check_hard(word_of(cases[i].guess), previous, marks);
        assert_int_equal(breach.rule, cases[i].breach.rule);
        assert_int_equal(breach.letter, cases[i].breach.letter);
        assert_int_equal(breach.position, cases[i].breach.position);
        assert_int_equal(breach.count, cases[i].breach.count);
    }
}

static void r6_agrees_with_a_naive_version_and_never_bars_the_answer(void **state)
{
    (void)state;
    uint64_t seed = 3;
    int kept_count = 0;
    for (int run = 0; run < PROPERTY_RUNS; run++) {
        struct word (*draw)(uint64_t *) = run % 2 == 0 ? repetitive_word : random_answer;
        struct word answer = draw(&seed);
        struct word previous = draw(&seed);
        struct word guess = draw(&seed);
        struct marks marks = marks_for(previous, answer);
        bool kept = marks_check_hard(guess, previous, marks).rule == HARD_KEPT;
        assert_int_equal(kept, naive_keeps_hard_mode(guess, previous, marks));
        assert_int_equal(marks_check_hard(answer, previous, marks).rule, HARD_KEPT);
        kept_count += kept;
    }
    assert_in_range(kept_count, PROPERTY_RUNS / 10, PROPERTY_RUNS * 9 / 10);
}

/* This is why checking the previous row is enough. */
static void r6_keeping_the_previous_row_keeps_all_earlier_ones(void **state)
{
    (void)state;
    uint64_t seed = 4;
    int chains = 0;
    for (int run = 0; run < PROPERTY_RUNS; run++) {
        struct word answer = repetitive_word(&seed);
        struct word first = repetitive_word(&seed);
        struct word second = repetitive_word(&seed);
        struct word third = repetitive_word(&seed);
        struct marks first_marks = marks_for(first, answer);
        if (marks_check_hard(second, first, first_marks).rule == HARD_KEPT &&
            marks_check_hard(third, second, marks_for(second, answer)).rule == HARD_KEPT) {
            assert_int_equal(marks_check_hard(third, first, first_marks).rule, HARD_KEPT);
            chains++;
        }
    }
    assert_true(chains > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(r5_hits_come_first_then_presents_from_the_left),
        cmocka_unit_test(r5_agrees_with_a_naive_version_on_every_answer),
        cmocka_unit_test(r5_agrees_with_a_naive_version_on_repeated_letters),
        cmocka_unit_test(r6_names_the_breach),
        cmocka_unit_test(r6_agrees_with_a_naive_version_and_never_bars_the_answer),
        cmocka_unit_test(r6_keeping_the_previous_row_keeps_all_earlier_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
