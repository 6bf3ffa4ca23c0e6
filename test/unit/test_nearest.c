#include "core/text/nearest.h"

#include <string.h>

#include "test/unit/support.h"

static const char *meant(const char *typed)
{
    static const char *const commands[] = {"help",  "rules",   "standings", "card", "history",
                                           "stats", "leaders", "settings",  "set",  "remind",
                                           "void",  "unvoid",  "forget-me"};
    const char *command = nearest_word(typed, commands, sizeof commands / sizeof *commands);
    return command != NULL ? command : "(nothing)";
}

static void slips_find_their_command(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"set", "set"},
        {"hlep", "help"},
        {"stast", "stats"},
        {"standigns", "standings"},
        {"setting", "settings"},
        {"reminder", "remind"},
        {"forgetme", "forget-me"},
        {"hist", "history"},
        {"lead", "leaders"},
        {"", "(nothing)"},
        {"s", "(nothing)"},
        {"banana", "(nothing)"},
        {"golf", "(nothing)"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_string_equal(meant(cases[i][0]), cases[i][1]);
    }
}

static void each_kind_of_slip_costs_one(void **state)
{
    (void)state;
    assert_int_equal(nearest_distance("rules", "rules"), 0);
    assert_int_equal(nearest_distance("rles", "rules"), 1);
    assert_int_equal(nearest_distance("rulles", "rules"), 1);
    assert_int_equal(nearest_distance("rukes", "rules"), 1);
    assert_int_equal(nearest_distance("urles", "rules"), 1);
    assert_int_equal(nearest_distance("urlse", "rules"), 2);
    assert_int_equal(nearest_distance("urlsex", "rules"), NEAREST_FAR);
}

static void an_overlong_word_is_near_nothing(void **state)
{
    (void)state;
    char word[NEAREST_MAX_LENGTH + 2] = {0};
    memset(word, 'a', NEAREST_MAX_LENGTH);
    assert_int_equal(nearest_distance(word, word), 0);
    word[NEAREST_MAX_LENGTH] = 'a';
    assert_int_equal(nearest_distance(word, word), NEAREST_FAR);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slips_find_their_command),
        cmocka_unit_test(each_kind_of_slip_costs_one),
        cmocka_unit_test(an_overlong_word_is_near_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
