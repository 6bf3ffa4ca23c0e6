#include "core/base/memory.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "test/unit/support.h"

static void assert_filled(const unsigned char *bytes, size_t size, int value)
{
    for (size_t i = 0; i < size; i++) {
        assert_int_equal(bytes[i], value);
    }
}

static void blocks_start_zeroed_and_keep_their_bytes(void **state)
{
    (void)state;
    unsigned char *block = memory_new(10, 10);
    assert_filled(block, 100, 0);
    free(block);
    char *text = memory_resize(memory_copy_text("fore"), 100000);
    assert_string_equal(text, "fore");
    free(text);
}

static void arena_allocations_are_zeroed_aligned_and_apart(void **state)
{
    (void)state;
    static const size_t SIZES[] = {0, 1, 15, 17, 16000, 1000, 100000, 3, 16384, 0};
    enum {
        COUNT = sizeof SIZES / sizeof *SIZES
    };
    struct arena arena = {0};
    unsigned char *blocks[COUNT];
    for (int i = 0; i < COUNT; i++) {
        blocks[i] = arena_new(&arena, SIZES[i], 1);
        assert_int_equal((uintptr_t)blocks[i] % alignof(max_align_t), 0);
        assert_filled(blocks[i], SIZES[i], 0);
        memset(blocks[i], i, SIZES[i]);
    }
    for (int i = 0; i < COUNT; i++) {
        assert_filled(blocks[i], SIZES[i], i);
    }
    arena_release(&arena);
    assert_string_equal(arena_copy_text(&arena, "used again"), "used again");
    arena_release(&arena);
    assert_null(arena.newest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_start_zeroed_and_keep_their_bytes),
        cmocka_unit_test(arena_allocations_are_zeroed_aligned_and_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
