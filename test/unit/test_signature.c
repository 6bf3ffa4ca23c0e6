#include "server/slack/signature.h"

#include <string.h>

#include "test/unit/support.h"

/* Slack's own Bolt verifier accepts this request. */
static const char SECRET[] = "example-secret";
static const char TIMESTAMP[] = "1798221600";
static const char BODY[] = "{\"type\":\"url_verification\",\"challenge\":\"tee-off\"}";
static const char SIGNATURE[] =
    "v0=45d4eb0d646260212dc60279007df69fa10b4e5094cbecbb9996f91b90ccb968";
static const int64_t NOW = 1798221600;

static const char *problem(const char *timestamp, const char *signature, const char *text,
                           int64_t now)
{
    struct buffer body = {0};
    buffer_add(&body, text);
    struct verifier *verifier = verifier_new(SECRET);
    const char *found = signature_problem(verifier, timestamp, signature, &body, now);
    assert_ptr_equal(signature_problem(verifier, timestamp, signature, &body, now), found);
    verifier_free(verifier);
    buffer_release(&body);
    return found != NULL ? found : "none";
}

static void the_vector_holds_for_five_minutes_either_way(void **state)
{
    (void)state;
    assert_string_equal(problem(TIMESTAMP, SIGNATURE, BODY, NOW), "none");
    assert_string_equal(problem(TIMESTAMP, SIGNATURE, BODY, NOW - 300), "none");
    assert_string_equal(problem(TIMESTAMP, SIGNATURE, BODY, NOW + 300), "none");
    assert_non_null(strstr(problem(TIMESTAMP, SIGNATURE, BODY, NOW - 301), "5 minutes"));
    assert_non_null(strstr(problem(TIMESTAMP, SIGNATURE, BODY, NOW + 301), "5 minutes"));
}

static void every_byte_of_the_signature_matters(void **state)
{
    (void)state;
    for (size_t i = 0; i < sizeof SIGNATURE; i++) {
        char changed[sizeof SIGNATURE + 1] = {0};
        memcpy(changed, SIGNATURE, sizeof SIGNATURE);
        changed[i] ^= 1;
        assert_non_null(strstr(problem(TIMESTAMP, changed, BODY, NOW), "does not match"));
    }
    assert_non_null(strstr(problem(TIMESTAMP, "v0=", BODY, NOW), "does not match"));
}

static void the_body_and_the_timestamp_are_both_signed(void **state)
{
    (void)state;
    assert_non_null(strstr(problem(TIMESTAMP, SIGNATURE, "{}", NOW), "does not match"));
    assert_non_null(strstr(problem("1798221601", SIGNATURE, BODY, NOW), "does not match"));
}

static void missing_and_malformed_headers_are_named(void **state)
{
    (void)state;
    static const char *const BAD[] = {"", "soon", "-1", "1798221600.0", "99999999999999999999"};
    assert_non_null(strstr(problem(NULL, SIGNATURE, BODY, NOW), "missing"));
    assert_non_null(strstr(problem(TIMESTAMP, NULL, BODY, NOW), "missing"));
    for (size_t i = 0; i < sizeof BAD / sizeof *BAD; i++) {
        assert_non_null(strstr(problem(BAD[i], SIGNATURE, BODY, NOW), "not a number"));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_vector_holds_for_five_minutes_either_way),
        cmocka_unit_test(every_byte_of_the_signature_matters),
        cmocka_unit_test(the_body_and_the_timestamp_are_both_signed),
        cmocka_unit_test(missing_and_malformed_headers_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
