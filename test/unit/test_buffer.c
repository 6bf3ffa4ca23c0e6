#include "core/base/buffer.h"

#include <string.h>

#include "test/unit/support.h"

static void an_empty_buffer_is_empty_text(void **state)
{
    (void)state;
    struct buffer buffer = {0};
    buffer_clear(&buffer);
    assert_string_equal(buffer_text(&buffer), "");
    buffer_add_bytes(&buffer, NULL, 0);
    assert_string_equal(buffer.bytes, "");
    buffer_release(&buffer);
    assert_null(buffer.bytes);
}

static void formatted_text_is_whole_at_every_length(void **state)
{
    (void)state;
    for (int width = 1; width < 1100; width++) {
        struct buffer buffer = {0};
        buffer_add(&buffer, "<");
        buffer_printf(&buffer, "%*d", width, 7);
        buffer_add(&buffer, ">");
        assert_int_equal(buffer.length, width + 2);
        assert_int_equal(strlen(buffer.bytes), width + 2);
        assert_string_equal(&buffer.bytes[width], "7>");
        buffer_release(&buffer);
    }
}

static void any_bytes_are_kept_and_clearing_keeps_the_memory(void **state)
{
    (void)state;
    struct buffer buffer = {0};
    buffer_add_bytes(&buffer, "a\0b", 3);
    assert_memory_equal(buffer.bytes, "a\0b", 4);
    const char *bytes = buffer.bytes;
    buffer_clear(&buffer);
    buffer_add(&buffer, "c");
    assert_ptr_equal(buffer.bytes, bytes);
    assert_string_equal(buffer.bytes, "c");
    buffer_release(&buffer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_buffer_is_empty_text),
        cmocka_unit_test(formatted_text_is_whole_at_every_length),
        cmocka_unit_test(any_bytes_are_kept_and_clearing_keeps_the_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
