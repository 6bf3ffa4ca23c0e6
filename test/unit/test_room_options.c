#include "core/rooms/room_options.h"

#include <stdio.h>

#include "test/unit/room_support.h"

enum {
    TEXT_SIZE = 1024
};

static void append(char text[TEXT_SIZE], const char *more)
{
    size_t used = strlen(text);
    assert_true((size_t)snprintf(text + used, TEXT_SIZE - used, "%s", more) < TEXT_SIZE - used);
}

static struct room_mistake parse(const char *text, struct room_options *options)
{
    return room_options_parse(text, strlen(text), options);
}

static void options_come_in_any_order_case_and_spacing(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", "|6|"},
        {"  ", "|6|"},
        {"lunch", "lunch|6|"},
        {" Friday \u00A0 Fun\n", "Friday Fun|6|"},
        {"lunch guesses=4 hard words=crane,slate", "lunch|4 hard|crane slate "},
        {"WORDS = Crane , SLATE  HARD Guesses= 12", "|12 hard|crane slate "},
        {"hard guesses=1 lunch", "lunch|1 hard|"},
        {"guesses=04, hard, words=crane,", "|4 hard|crane "},
        {"words=crane,, slate, hard", "|6 hard|crane slate "},
        {"words=crane, guesses=3", "|3|crane "},
        {"words=crane,CRANE,soare", "|6|crane soare "},
        {"Die Hard fans", "Die Hard fans|6|"},
        {"Hard Rock hard guesses=2", "Hard Rock|2 hard|"},
        {"lunch hard", "lunch|6 hard|"},
        {"\"Try hard\"", "Try hard|6|"},
        {"“ Lunch club ” hard", "Lunch club|6 hard|"},
        {"Worlds Apart", "Worlds Apart|6|"},
        {":pizza: Lunch:wave::skin-tone-2: hard", ":pizza: Lunch:wave::skin-tone-2:|6 hard|"},
        {"Works party", "Works party|6|"},
        {"Word Wizards", "Word Wizards|6|"},
        {"wordsmiths hardly guess who", "wordsmiths hardly guess who|6|"},
        {"Café <R&D> ⛳ 🎉", "Café <R&D> ⛳ 🎉|6|"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct room_options options;
        assert_int_equal(parse(cases[i][0], &options).kind, ROOM_MISTAKE_NONE);
        char shown[TEXT_SIZE];
        snprintf(shown, sizeof shown, "%s|%d%s|", options.name, options.guess_limit,
                 options.hard ? " hard" : "");
        for (int at = 0; at < options.word_count; at++) {
            append(shown, options.words[at].letters);
            append(shown, " ");
        }
        assert_string_equal(shown, cases[i][1]);
    }
}

static void each_mistake_is_named_and_located(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        enum room_mistake_kind kind;
        const char *excerpt;
    } cases[] = {
        {"word=crane", ROOM_MISTAKE_UNKNOWN_OPTION, "word"},
        {"lunch limit = 4", ROOM_MISTAKE_UNKNOWN_OPTION, "limit"},
        {"hard HARD", ROOM_MISTAKE_REPEATED_OPTION, "HARD"},
        {"words=crane words=slate", ROOM_MISTAKE_REPEATED_OPTION, "words"},
        {"lunch words crane", ROOM_MISTAKE_MISSING_EQUALS, "words"},
        {"guesses 4", ROOM_MISTAKE_MISSING_EQUALS, "guesses"},
        {"guesses:4", ROOM_MISTAKE_MISSING_EQUALS, "guesses:4"},
        {"words=", ROOM_MISTAKE_MISSING_VALUE, "words"},
        {"guesses= hard", ROOM_MISTAKE_MISSING_VALUE, "guesses"},
        {"hard=off", ROOM_MISTAKE_HARD_HAS_VALUE, "hard"},
        {"guesses=0", ROOM_MISTAKE_GUESS_LIMIT, "0"},
        {"guesses=13", ROOM_MISTAKE_GUESS_LIMIT, "13"},
        {"guesses=-1", ROOM_MISTAKE_GUESS_LIMIT, "-1"},
        {"guesses=six", ROOM_MISTAKE_GUESS_LIMIT, "six"},
        {"guesses=4294967300", ROOM_MISTAKE_GUESS_LIMIT, "4294967300"},
        {"words=crane,slat", ROOM_MISTAKE_BAD_WORD, "slat"},
        {"words=crane slate", ROOM_MISTAKE_TEXT_AFTER_WORDS, "slate"},
        {"words=crane hard slate", ROOM_MISTAKE_TEXT_AFTER_WORDS, "slate"},
        {"try guesses=4 club", ROOM_MISTAKE_SECOND_NAME, "club"},
        {"crane,slate", ROOM_MISTAKE_NAME_CHARACTER, ","},
        {"crane:slate:quite", ROOM_MISTAKE_NAME_CHARACTER, ":"},
        {"Lunch: pizza", ROOM_MISTAKE_NAME_CHARACTER, ":"},
        {"=crane", ROOM_MISTAKE_NAME_CHARACTER, "="},
        {"a\x1B[2J", ROOM_MISTAKE_NAME_CHARACTER, "\x1B"},
        {"a\xED\xA0\x80", ROOM_MISTAKE_NAME_CHARACTER, "\xED\xA0\x80"},
        {"a\xE0\x80\xAF", ROOM_MISTAKE_NAME_CHARACTER, "\xE0\x80\xAF"},
        {"a\xF4\x90\x80\x80", ROOM_MISTAKE_NAME_CHARACTER, "\xF4\x90\x80\x80"},
        {"a\xE2\x82z", ROOM_MISTAKE_NAME_CHARACTER, "\xE2\x82"},
        {"a\u2028", ROOM_MISTAKE_NAME_CHARACTER, "\u2028"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct room_options options;
        struct room_mistake mistake = parse(cases[i].text, &options);
        char excerpt[TEXT_SIZE] = "";
        memcpy(excerpt, cases[i].text + mistake.offset, mistake.length);
        assert_string_equal(excerpt, cases[i].excerpt);
        assert_int_equal(mistake.kind, cases[i].kind);
    }
}

static void r3_a_hosts_words_are_checked_against_the_dictionary(void **state)
{
    (void)state;
    struct room_options options;
    assert_int_equal(parse("words=crane,zzzzz", &options).flaw, WORD_UNKNOWN);
    assert_int_equal(parse("words=cranes", &options).flaw, WORD_TOO_LONG);
    assert_int_equal(parse("words=crane;slate", &options).flaw, WORD_NOT_LETTERS);
}

static void a_mistyped_word_list_never_becomes_the_name(void **state)
{
    (void)state;
    static const char *const cases[] = {
        "word=crane",
        "Word = crane",
        "wrods=crane",
        "words:crane",
        "wrods: crane",
        "words crane",
        "wrods crane",
        "lunch WRDS crane",
        "wordds crane",
        "hard words crane",
        "word crane",
        "words-crane",
        "--words crane",
        "--words=crane",
        "wordscrane",
        "words＝crane",
        "words==crane",
        "words=slate crane",
        "crane, slate",
        "lunch words + CRANE",
        "lunchwords=crane",
        "*words* crane",
        "words=\"slate crane\"",
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        struct room_options options;
        if (parse(cases[i], &options).kind == ROOM_MISTAKE_NONE) {
            fail_msg("%s was accepted, with the name %s", cases[i], options.name);
        }
    }
}

static void a_name_is_limited_in_characters(void **state)
{
    (void)state;
    struct room_options options;
    char text[TEXT_SIZE] = "";
    for (int i = 0; i < ROOM_NAME_CHARACTERS_MAX; i++) {
        append(text, "🎉");
    }
    assert_int_equal(parse(text, &options).kind, ROOM_MISTAKE_NONE);
    assert_string_equal(options.name, text);
    text[strlen(text) - strlen("🎉")] = '\0';
    append(text, " a");
    assert_int_equal(parse(text, &options).kind, ROOM_MISTAKE_NAME_TOO_LONG);
}

static void shortcodes_count_as_one_character_until_the_name_is_full(void **state)
{
    (void)state;
    struct room_options options;
    char text[TEXT_SIZE] = "";
    for (int i = 0; i < (ROOM_NAME_SIZE - 1) / (int)strlen(":trophy:"); i++) {
        append(text, ":trophy:");
    }
    assert_int_equal(parse(text, &options).kind, ROOM_MISTAKE_NONE);
    assert_string_equal(options.name, text);
    append(text, "a");
    assert_int_equal(parse(text, &options).kind, ROOM_MISTAKE_NAME_TOO_LONG);
}

static void the_word_list_is_limited(void **state)
{
    (void)state;
    struct room_options options;
    char text[TEXT_SIZE] = "words=";
    for (size_t i = 0; i < ROOM_WORDS_MAX; i++) {
        append(text, dictionary_answer(i).letters);
        append(text, ", ");
    }
    assert_int_equal(parse(text, &options).kind, ROOM_MISTAKE_NONE);
    assert_int_equal(options.word_count, ROOM_WORDS_MAX);
    append(text, "zebra");
    assert_int_equal(parse(text, &options).kind, ROOM_MISTAKE_TOO_MANY_WORDS);
}

static bool matches(const char *name, const char *text)
{
    return room_options_name_matches(name, text, strlen(text));
}

static void a_name_is_found_in_any_case_and_spacing(void **state)
{
    (void)state;
    assert_true(matches("Friday Fun", " friday\u00A0 FUN "));
    assert_true(matches("Friday Fun", "“Friday Fun”"));
    assert_false(matches("Friday Fun", "friday"));
    assert_false(matches("Friday Fun", "fridayfun"));
    assert_false(matches("Friday", "friday ,"));
    assert_false(matches("Friday", ""));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_come_in_any_order_case_and_spacing),
        cmocka_unit_test(each_mistake_is_named_and_located),
        cmocka_unit_test(r3_a_hosts_words_are_checked_against_the_dictionary),
        cmocka_unit_test(a_mistyped_word_list_never_becomes_the_name),
        cmocka_unit_test(a_name_is_limited_in_characters),
        cmocka_unit_test(shortcodes_count_as_one_character_until_the_name_is_full),
        cmocka_unit_test(the_word_list_is_limited),
        cmocka_unit_test(a_name_is_found_in_any_case_and_spacing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
