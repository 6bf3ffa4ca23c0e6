#include <math.h>
#include <stdio.h>

#include "core/caddie/typed_guesses.h"
#include "core/caddie/word_blocks.h"
#include "test/unit/plain_search.h"
#include "test/unit/room_support.h"

enum {
    SMALL_ANSWERS = 8,
    SMALL_GUESSES = 20,
};

static void assert_near(double found, double wanted)
{
    if (!(fabs(found - wanted) < 1e-9)) {
        fail_msg("%.12f is not %.12f", found, wanted);
    }
}

/* Few letters make for repeats, and for words that are hard to tell apart. */
static struct word random_word(uint64_t *seed, int letters)
{
    struct word word = {0};
    for (int i = 0; i < WORD_LENGTH; i++) {
        word.letters[i] = (char)('a' + seeded_below(seed, letters));
    }
    return word;
}

static struct typed_guesses typed(const char *text)
{
    struct phrase phrase;
    assert_true(phrase_split(&phrase, text, strlen(text)));
    return typed_guesses_read(&phrase, 0, DATES_EXPECTED);
}

static struct played_game game_of(const char *words, bool hard)
{
    struct typed_guesses guesses = typed(words);
    struct played_game game = {
        .count = guesses.count, .answer = guesses.words[guesses.count - 1], .hard = hard};
    memcpy(game.guesses, guesses.words, sizeof game.guesses);
    return game;
}

static void vectors_mark_and_check_hard_mode_as_rooms_do(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        int letters = round % 10 == 0 ? ALPHABET_SIZE : 2 + round % 4;
        struct word one = random_word(&seed, letters);
        struct marks shown = marks_for(one, random_word(&seed, letters));
        struct word many[BLOCK_WORDS];
        struct word_block block;
        for (size_t i = 0; i < BLOCK_WORDS; i++) {
            many[i] = random_word(&seed, letters);
            blocks_put(&block, i, many[i]);
        }
        byte_vector as_guess;
        byte_vector as_answer;
        blocks_mark_guess(one, &block, 1, &as_guess);
        blocks_mark_answer(&block, 1, one, &as_answer);
        struct hard_demand demand = hard_demand_after(one, pattern_of(shown));
        byte_vector meets = block_meets(&block, &demand);
        for (size_t i = 0; i < BLOCK_WORDS; i++) {
            struct marks wanted[] = {marks_for(one, many[i]), marks_for(many[i], one)};
            struct marks found[] = {pattern_marks(as_guess[i]), pattern_marks(as_answer[i])};
            assert_memory_equal(found, wanted, sizeof wanted);
            assert_int_equal(meets[i] != 0,
                             marks_check_hard(many[i], one, shown).rule == HARD_KEPT);
        }
    }
}

struct small_lists {
    struct weighted_word answers[SMALL_ANSWERS];
    struct word guesses[SMALL_GUESSES];
    struct word_lists lists;
};

/* The answers differ in two places at most, as in the traps of real games. */
static void make_small_lists(struct small_lists *small, uint64_t *seed, bool weighted)
{
    struct word stem = random_word(seed, 8);
    for (size_t count = 0; count < SMALL_GUESSES;) {
        struct word word = random_word(seed, 8);
        if (count < SMALL_ANSWERS || count % 2 == 0) {
            int changed = 1 + (seeded_below(seed, 3) == 0);
            memcpy(&word.letters[changed], &stem.letters[changed], (size_t)(WORD_LENGTH - changed));
        }
        size_t same = 0;
        while (same < count && !dictionary_same_word(small->guesses[same], word)) {
            same++;
        }
        small->guesses[count] = word;
        count += same == count;
    }
    for (size_t i = 0; i < SMALL_ANSWERS; i++) {
        double weight = weighted ? (1 + seeded_below(seed, 160)) / 10.0 : 1;
        small->answers[i] = (struct weighted_word){small->guesses[i], weight};
    }
    small->lists =
        (struct word_lists){small->answers, SMALL_ANSWERS, small->guesses, SMALL_GUESSES};
}

static void assert_adds_up(const struct review *review)
{
    double lost = 0;
    double luck = 0;
    for (int i = 1; i < review->count; i++) {
        assert_true(review->rows[i].strokes_lost >= 0);
        lost += review->rows[i].strokes_lost;
        luck += review->rows[i].luck;
    }
    assert_near(review->strokes_lost, lost);
    assert_near(review->luck, luck);
    assert_near(review->expected + lost - luck, review->count);
}

static void small_lists_get_the_verdicts_of_brute_force(void **state)
{
    (void)state;
    uint64_t seed = 2;
    int losses = 0;
    for (int round = 0; round < 120; round++) {
        struct small_lists small;
        make_small_lists(&small, &seed, round % 3 != 0);
        struct played_game game = {.guesses = {word_of("zzzzz")},
                                   .count = 1,
                                   .answer = small.guesses[seeded_below(&seed, SMALL_ANSWERS)],
                                   .hard = round % 2};
        memcpy(&game.guesses[0].letters[3], &game.answer.letters[3], round % 4 < 2 ? 0 : 2);
        while (played_game_winning_row(&game) == game.count) {
            struct word any = small.guesses[seeded_below(&seed, SMALL_GUESSES)];
            struct word last = game.guesses[game.count - 1];
            if (!game.hard ||
                marks_check_hard(any, last, marks_for(last, game.answer)).rule == HARD_KEPT) {
                game.guesses[game.count] = game.count < 4 ? any : game.answer;
                game.count++;
            }
        }
        struct plain_verdict exact[REVIEW_ROWS_MAX] = {0};
        plain_review(&small.lists, &game, SMALL_GUESSES, exact);
        struct review review = review_game(&small.lists, &game);
        assert_near(review.expected, 1 + exact[1].best);
        for (int i = 1; i < game.count; i++) {
            assert_near(review.rows[i].strokes_lost, exact[i].played - exact[i].best);
            assert_near(review.rows[i].luck, exact[i].played - 1 - exact[i + 1].best);
            losses += review.rows[i].strokes_lost > 0.25;
        }
        assert_adds_up(&review);
    }
    assert_in_range(losses, 50, 500);
}

static struct review review_daily(struct played_game game)
{
    struct arena arena = {0};
    struct word_lists lists = word_lists_daily(&arena);
    struct review review = review_game(&lists, &game);
    arena_release(&arena);
    return review;
}

static void any_game_adds_up_and_hard_mode_gets_only_legal_advice(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (int round = 0; round < 10; round++) {
        struct played_game game = {.guesses = {word_of("slate")}, .count = 1, .hard = round % 2};
        game.answer = round % 5 == 0 ? random_word(&seed, ALPHABET_SIZE) : random_answer(&seed);
        while (game.count < 1 + round % 4) {
            game.guesses[game.count++] = random_answer(&seed);
        }
        game.guesses[game.count++] = game.answer;
        struct review review = review_daily(game);
        assert_adds_up(&review);
        for (const struct review_row *row = &review.rows[1]; row < &review.rows[game.count];
             row++) {
            if (game.hard && row->strokes_lost > 0 && row->best.letters[0] != '\0') {
                assert_int_equal(marks_check_hard(row->best, row[-1].word, row[-1].marks).rule,
                                 HARD_KEPT);
            }
        }
    }
}

static void an_unsolved_game_is_judged_to_its_last_row(void **state)
{
    (void)state;
    struct played_game game = game_of("light might night right sight tight wight", false);
    game.count--;
    struct review review = review_daily(game);
    assert_false(review.solved);
    assert_true(review.rows[1].strokes_lost > 0.25);
    assert_true(review.expected + review.strokes_lost - review.luck >= SCORE_FAILED);
}

static void only_words_that_rooms_take_are_suggested(void **state)
{
    (void)state;
    struct arena arena = {0};
    struct word_lists lists = word_lists_daily(&arena);
    assert_in_range(lists.answer_count, 3200, 3300);
    assert_in_range(lists.guess_count, dictionary_guess_count() - 100, dictionary_guess_count());
    for (size_t i = 0; i < lists.guess_count; i++) {
        struct word word;
        assert_int_equal(dictionary_parse(lists.guesses[i].letters, WORD_LENGTH, &word),
                         WORD_SOUND);
        assert_true(i >= lists.answer_count || dictionary_same_word(word, lists.answers[i].word));
    }
    arena_release(&arena);

    struct review review = review_daily(game_of("crane zzzzq zzzzx zzzzz", false));
    assert_int_equal(review.rows[1].left, 1);
    assert_near(review.rows[2].strokes_lost, 1);
    assert_string_equal(review.rows[2].best.letters, "");
}

static void guesses_are_read_as_people_type_them(void **state)
{
    (void)state;
    static const char *const cases[][3] = {
        {"crane moist", "crane moist ", ""},
        {"CRANE,Moist,\r\n*lousy*.", "crane moist lousy ", ""},
        {"yesterday crane, moist", "crane moist ", "yesterday"},
        {"2,015 march april", "march april ", "2,015"},
        {"3 march march", "march ", "3 march"},
        {"crane lousy april 3rd", "crane lousy ", "april 3rd"},
        {"cran cranes cr4ne café", "", "cran cranes cr4ne café"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct typed_guesses guesses = typed(cases[i][0]);
        char words[64] = "";
        for (int word = 0; word < guesses.count; word++) {
            snprintf(&words[strlen(words)], WORD_LENGTH + 2, "%s ", guesses.words[word].letters);
        }
        assert_string_equal(words, cases[i][1]);
        assert_string_equal(guesses.rest, cases[i][2]);
    }
}

static void guesses_must_fit_the_share(void **state)
{
    (void)state;
    static const struct {
        const char *words;
        struct share share;
        struct misfit misfit;
    } cases[] = {
        {"crane moist lousy", {.score = 3, .grid = {"000000202022222"}}, {MISFIT_NONE, 0}},
        {"zzzzz qoqsq lousy", {.score = 3, .grid = {"000000202022222"}}, {MISFIT_NONE, 0}},
        {"crane mouse lousy", {.score = 3, .grid = {"000000202022222"}}, {MISFIT_MARKS, 1}},
        {"crane mouse lousy", {.score = 3}, {MISFIT_NONE, 0}},
        {"crane lousy", {.score = 3}, {MISFIT_COUNT, 0}},
        {"crane lousy lousy", {.score = 3}, {MISFIT_SOLVED_EARLY, 1}},
        {"light might night right sight tight", {.score = SCORE_FAILED}, {MISFIT_NO_ANSWER, 0}},
        {"light might night right sight tight wight", {.score = SCORE_FAILED}, {MISFIT_NONE, 0}},
        {"light might night right sight tight tight",
         {.score = SCORE_FAILED},
         {MISFIT_SOLVED_EARLY, 5}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        struct typed_guesses guesses = typed(cases[i].words);
        struct played_game game;
        struct misfit misfit = typed_guesses_fit(&guesses, &cases[i].share, &game);
        assert_int_equal(misfit.kind, cases[i].misfit.kind);
        assert_int_equal(misfit.row, cases[i].misfit.row);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vectors_mark_and_check_hard_mode_as_rooms_do),
        cmocka_unit_test(small_lists_get_the_verdicts_of_brute_force),
        cmocka_unit_test(any_game_adds_up_and_hard_mode_gets_only_legal_advice),
        cmocka_unit_test(an_unsolved_game_is_judged_to_its_last_row),
        cmocka_unit_test(only_words_that_rooms_take_are_suggested),
        cmocka_unit_test(guesses_are_read_as_people_type_them),
        cmocka_unit_test(guesses_must_fit_the_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
