#include "core/text/markup.h"

#include <stdio.h>
#include <string.h>

#include "test/unit/support.h"

static void a_command_is_turned_back_into_what_was_typed(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"", ""},
        {"R&amp;D &lt;3 &gt;", "R&D <3 >"},
        {"&amp;lt; &amp &quot;", "&lt; &amp &quot;"},
        {"<@U1|bob> and <@U2>", "@bob and @"},
        {"<#C1|general> <#C2|>", "#general #"},
        {"<!here> <!subteam^S1|@crew>", "@here @crew"},
        {"<http://a.io|a.io> <http://b.io?x&amp;y>", "a.io http://b.io?x&y"},
        {"<> a < b", " a < b"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char text[64];
        (void)snprintf(text, sizeof text, "%s", cases[i][0]);
        text[markup_undo(text, strlen(text))] = '\0';
        assert_string_equal(text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_is_turned_back_into_what_was_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
