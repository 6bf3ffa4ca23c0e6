#include "server/base/json_filter.h"

#include <string.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "server/base/json.h"

static const char *const UNREAD[] = {"x", "blocks", NULL};

static void expect_kept(const char *text, const char *expected)
{
    json_t *tree = NULL;
    struct buffer kept = {0};
    assert_int_equal(json_filter(text, strlen(text), UNREAD, &tree), FILTER_PASSED);
    json_write(&kept, tree);
    assert_string_equal(buffer_text(&kept), expected);
    buffer_release(&kept);
    json_decref(tree);
}

/* As the value of the member `name`. */
static enum filter_result sift(const char *name, const char *value)
{
    struct buffer text = {0};
    json_t *tree = NULL;
    buffer_printf(&text, "{\"%s\":%s}", name, value);
    enum filter_result result = json_filter(text.bytes, text.length, UNREAD, &tree);
    assert_int_equal(tree != NULL, result == FILTER_PASSED);
    buffer_release(&text);
    json_decref(tree);
    return result;
}

static void unread_members_are_left_out(void **state)
{
    (void)state;
    expect_kept("{\"x\":1}", "{}");
    expect_kept("{\"x\":1,\"a\":2}", "{\"a\":2}");
    expect_kept("{\"a\":1,\"x\":2}", "{\"a\":1}");
    expect_kept("{\"a\":1,\"x\":2,\"x\":3,\"b\":4}", "{\"a\":1,\"b\":4}");
    expect_kept("{ \"x\" : [1] , \"blocks\" : {\"a\":{\"x\":0}} , \"a\" : 2 }", "{\"a\":2}");
    expect_kept("{\"a\":[{\"x\":1},{\"b\":null,\"x\":2}]}", "{\"a\":[{},{\"b\":null}]}");
}

static void only_whole_names_of_members_match(void **state)
{
    (void)state;
    const char *text = "{\"\":1,\"xx\":\"x\",\"block\":[\"x\"],\"a\":\"\\\"x\\\":1\"}";
    expect_kept(text, text);
}

static void escapes_and_numbers_are_decoded_or_refused_as_jansson_does(void **state)
{
    (void)state;
    expect_kept("{\"\\u0061\":1,\"b\":[\"\\u00e9\\u0000\",-1.5e1,false],\"a\":2}",
                "{\"a\":2,\"b\":[\"é\\u0000\",-15.0,false]}");
    assert_int_equal(sift("a\\u0000", "1"), FILTER_MALFORMED);
    assert_int_equal(sift("\\ud800", "1"), FILTER_MALFORMED);
    assert_int_equal(sift("a", "[1,\"\\ud800\"]"), FILTER_MALFORMED);
    assert_int_equal(sift("a", "99999999999999999999"), FILTER_MALFORMED);
}

static void what_is_left_out_is_checked_like_the_rest(void **state)
{
    (void)state;
    static const char *const SOUND[] = {"0",    "-0.5e+10", "1E-2", "true",
                                        "null", "[]",       "{}",   "\"é\\u00e9\\n\\/\""};
    static const char *const MALFORMED[] = {"",
                                            "01",
                                            "-",
                                            "1.",
                                            "1e",
                                            "+1",
                                            "tru",
                                            "nul",
                                            "[1,]",
                                            "[,1]",
                                            "[1 2]",
                                            "{\"a\":1,}",
                                            "{\"a\"}",
                                            "{a:1}",
                                            "[}",
                                            "\"a",
                                            "\"\t\"",
                                            "1}{",
                                            "\"\\q\"",
                                            "\"\\u12g4\"",
                                            "\"\xFF\"",
                                            "\"\xC3\"",
                                            "\"\xED\xA0\x80\""};
    static const char *const NAMES[] = {"x", "kept"};
    for (size_t name = 0; name < 2; name++) {
        for (size_t i = 0; i < sizeof SOUND / sizeof *SOUND; i++) {
            assert_int_equal(sift(NAMES[name], SOUND[i]), FILTER_PASSED);
        }
        for (size_t i = 0; i < sizeof MALFORMED / sizeof *MALFORMED; i++) {
            assert_int_equal(sift(NAMES[name], MALFORMED[i]), FILTER_MALFORMED);
        }
    }
}

static void depth_counts_everywhere_and_size_only_where_a_tree_is_built(void **state)
{
    (void)state;
    char nested[2 * JSON_DEPTH_MAX + 1] = {0};
    memset(nested, '[', JSON_DEPTH_MAX);
    memset(nested + JSON_DEPTH_MAX, ']', JSON_DEPTH_MAX);
    assert_int_equal(sift("x", nested), FILTER_TOO_DEEP);
    nested[2 * JSON_DEPTH_MAX - 1] = '\0';
    assert_int_equal(sift("x", nested + 1), FILTER_PASSED);

    struct buffer many = {0};
    for (int i = 0; i < 30000; i++) {
        buffer_add(&many, i == 0 ? "[{}" : ",{}");
    }
    buffer_add(&many, "]");
    assert_int_equal(sift("kept", many.bytes), FILTER_TOO_MANY_VALUES);
    assert_int_equal(sift("x", many.bytes), FILTER_PASSED);
    buffer_release(&many);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unread_members_are_left_out),
        cmocka_unit_test(only_whole_names_of_members_match),
        cmocka_unit_test(escapes_and_numbers_are_decoded_or_refused_as_jansson_does),
        cmocka_unit_test(what_is_left_out_is_checked_like_the_rest),
        cmocka_unit_test(depth_counts_everywhere_and_size_only_where_a_tree_is_built),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
