#include "core/text/phrase.h"

#include <string.h>

#include "test/unit/support.h"

static struct phrase split(const char *text)
{
    struct phrase phrase;
    assert_true(phrase_split(&phrase, text, strlen(text)));
    return phrase;
}

static void words_lose_their_dressing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", ""},
        {" \t\r\n** ? ", ""},
        {"  SET \n Holes\t9 ", "set holes 9"},
        {"a\u00A0b\u2003c\u202Fd\u3000e\u205Ff\u2028g\u1680h", "a b c d e f g h"},
        {"*stats* _me_ `now` ~ok~", "stats me now ok"},
        {"\u201CNew York\u201D \u2018x\u2019 \u00ABy\u00BB", "new york x y"},
        {"America/New_York.", "america/new_york"},
        {"holes: &lt;9&gt; [week]", "holes 9 week"},
        {"holes=9", "holes 9"},
        {"-3 .5 8:30 a.m.", "-3 .5 8:30 a.m"},
        {"\uFEFFhe\u00ADlp\u200E!", "help"},
        {"\uFF28\uFF25\uFF2C\uFF30", "help"},
        {"a&amp;lt;b", "a&lt;b"},
        {"<tel:0830|0830> <#C1|golf> <https://a.example>", "0830 golf https://a.example"},
        {"<@U1", "@u1"},
        {"Zürich 東京", "zürich 東京"},
        {"x\xFFy\xC0\xAFz\xE2\x82", "x\uFFFDy\uFFFDz\uFFFD"},
        {"\xED\xA0\x80 \xF4\x90\x80\x80 \U0001F3CC", "\uFFFD \uFFFD \U0001F3CC"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct phrase phrase = split(cases[i][0]);
        assert_string_equal(phrase_rest(&phrase, 0), cases[i][1]);
    }
}

static void words_are_read_singly_or_to_the_end(void **state)
{
    (void)state;
    struct phrase phrase = split("set timezone  New   York");
    assert_int_equal(phrase.count, 4);
    assert_string_equal(phrase_word(&phrase, 2), "new");
    assert_string_equal(phrase_rest(&phrase, 2), "new york");
    assert_string_equal(phrase_word(&phrase, 4), "");
    assert_string_equal(phrase_rest(&phrase, 99), "");
}

static void only_slacks_markup_is_a_mention(void **state)
{
    (void)state;
    struct phrase phrase = split("stats<@U01|Ada Lovelace> *<@W2>*, <@U3|> @U4 &lt;@U5&gt; <@U6'>");
    assert_int_equal(phrase.count, 7);
    assert_null(phrase_mention(&phrase, 0));
    assert_string_equal(phrase_mention(&phrase, 1), "U01");
    assert_string_equal(phrase_mention(&phrase, 2), "W2");
    assert_string_equal(phrase_mention(&phrase, 3), "U3");
    for (size_t i = 4; i <= phrase.count; i++) {
        assert_null(phrase_mention(&phrase, i));
    }
}

static void what_does_not_fit_is_refused(void **state)
{
    (void)state;
    struct phrase phrase;
    char text[PHRASE_SIZE];
    memset(text, 'a', sizeof text);
    assert_true(phrase_split(&phrase, text, sizeof text - 1));
    assert_false(phrase_split(&phrase, text, sizeof text));
    assert_int_equal(phrase.count, 0);

    for (size_t i = 1; i < sizeof text; i += 2) {
        text[i] = '\0';
    }
    assert_true(phrase_split(&phrase, text, 2 * PHRASE_MAX_WORDS));
    assert_int_equal(phrase.count, PHRASE_MAX_WORDS);
    assert_false(phrase_split(&phrase, text, 2 * PHRASE_MAX_WORDS + 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_lose_their_dressing),
        cmocka_unit_test(words_are_read_singly_or_to_the_end),
        cmocka_unit_test(only_slacks_markup_is_a_mention),
        cmocka_unit_test(what_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
