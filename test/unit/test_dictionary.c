#include "core/rooms/dictionary.h"

#include "test/unit/room_support.h"

static bool is_answer(const char *letters)
{
    for (size_t i = 0; i < dictionary_answer_count(); i++) {
        if (strcmp(dictionary_answer(i).letters, letters) == 0) {
            return true;
        }
    }
    return false;
}

static void every_listed_guess_is_found(void **state)
{
    (void)state;
    static const char listed[][WORD_LENGTH + 1] = {
#include "core/rooms/words/guesses.inc"
    };
    size_t count = sizeof listed / sizeof listed[0];
    assert_in_range(count, 11000, 12000);
    for (size_t i = 0; i < count; i++) {
        assert_true(dictionary_contains(word_of(listed[i])));
    }
    assert_false(dictionary_contains((struct word){0}));
}

static void answers_are_distinct_and_can_be_guessed(void **state)
{
    (void)state;
    assert_in_range(dictionary_answer_count(), 1800, 2200);
    struct word previous = {0};
    for (size_t i = 0; i < dictionary_answer_count(); i++) {
        struct word answer = dictionary_answer(i);
        assert_true(dictionary_contains(answer));
        assert_true(strcmp(previous.letters, answer.letters) < 0);
        previous = answer;
    }
}

static void some_guesses_are_never_answers(void **state)
{
    (void)state;
    static const char *const words[] = {"admin", "cyber", "intro", "morph", "soare", "roate",
                                        "salet", "ouija", "cafes", "books", "baked", "geese",
                                        "slave", "lynch", "weest", "fibre"};
    for (size_t i = 0; i < sizeof words / sizeof words[0]; i++) {
        assert_true(dictionary_contains(word_of(words[i])));
        assert_false(is_answer(words[i]));
    }
}

static void words_that_only_look_inflected_are_answers(void **state)
{
    (void)state;
    assert_true(is_answer("chess"));
    assert_true(is_answer("speed"));
    assert_true(is_answer("focus"));
}

static void typed_text_is_read_or_refused_with_the_reason(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        enum word_flaw flaw;
        const char *letters;
    } cases[] = {
        {"crane", WORD_SOUND, "crane"},
        {"CrAnE", WORD_SOUND, "crane"},
        {" \tcrane\u00A0\r\n", WORD_SOUND, "crane"},
        {"", WORD_EMPTY, ""},
        {" \u3000", WORD_EMPTY, ""},
        {"cran", WORD_TOO_SHORT, ""},
        {"cranes", WORD_TOO_LONG, ""},
        {"cr ane", WORD_NOT_LETTERS, ""},
        {"cr4ne", WORD_NOT_LETTERS, ""},
        {"cafés", WORD_NOT_LETTERS, ""},
        {"crane\xC2", WORD_NOT_LETTERS, ""},
        {"AAAAA", WORD_UNKNOWN, "aaaaa"},
        {"zzzzz", WORD_UNKNOWN, "zzzzz"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct word word;
        const char *text = cases[i].text;
        assert_int_equal(dictionary_parse(text, strlen(text), &word), cases[i].flaw);
        assert_string_equal(word.letters, cases[i].letters);
    }
}

static void the_length_ends_the_text(void **state)
{
    (void)state;
    struct word word;
    assert_int_equal(dictionary_parse("cranes", 5, &word), WORD_SOUND);
    assert_int_equal(dictionary_parse("crane\0", 6, &word), WORD_NOT_LETTERS);
    assert_int_equal(dictionary_parse(NULL, 0, &word), WORD_EMPTY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_guess_is_found),
        cmocka_unit_test(answers_are_distinct_and_can_be_guessed),
        cmocka_unit_test(some_guesses_are_never_answers),
        cmocka_unit_test(words_that_only_look_inflected_are_answers),
        cmocka_unit_test(typed_text_is_read_or_refused_with_the_reason),
        cmocka_unit_test(the_length_ends_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
