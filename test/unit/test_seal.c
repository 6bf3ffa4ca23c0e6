#include <string.h>

#include "server/base/seal.h"
#include "test/unit/support.h"

static const char KEY[] = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

/* "xoxb-sandbox" for T1, made with Node's crypto module. Stored tokens depend on this layout. */
static const char SEALED[] =
    "000102030405060708090a0bf96be27f2b944366fea9a66b3513127efb73a76201e388fae1c23044";

static struct seal_key key_of(const char *text)
{
    struct seal_key key;
    assert_true(seal_key_parse(text, &key));
    return key;
}

static void opens_only_unchanged_and_for_its_owner(void **state)
{
    (void)state;
    struct seal_key key = key_of(KEY);
    struct buffer secret = {0};
    char changed[sizeof SEALED];
    assert_false(seal_open(&key, "T2", SEALED, &secret));
    for (size_t i = 0; i < strlen(SEALED); i++) {
        memcpy(changed, SEALED, sizeof changed);
        changed[i] = changed[i] == '0' ? '1' : '0';
        assert_false(seal_open(&key, "T1", changed, &secret));
        changed[i] = '\0';
        assert_false(seal_open(&key, "T1", changed, &secret));
    }
    assert_true(seal_open(&key, "T1", SEALED, &secret));
    assert_string_equal(buffer_text(&secret), "xoxb-sandbox");
    buffer_release(&secret);
}

static void seals_with_a_new_nonce_up_to_the_limit(void **state)
{
    (void)state;
    struct seal_key key = key_of(KEY);
    struct buffer first = {0};
    struct buffer second = {0};
    struct buffer opened = {0};
    char too_long[SEAL_SECRET_BYTES_MAX + 2] = {0};
    memset(too_long, 'x', SEAL_SECRET_BYTES_MAX + 1);
    const char *longest = too_long + 1;

    assert_false(seal_close(&key, "T1", too_long, &first));
    assert_true(seal_close(&key, "T1", longest, &first));
    assert_true(seal_close(&key, "T1", longest, &second));
    assert_string_not_equal(buffer_text(&first), buffer_text(&second));
    assert_true(seal_open(&key, "T1", buffer_text(&first), &opened));
    assert_string_equal(buffer_text(&opened), longest);
    buffer_release(&first);
    buffer_release(&second);
    buffer_release(&opened);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opens_only_unchanged_and_for_its_owner),
        cmocka_unit_test(seals_with_a_new_nonce_up_to_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
