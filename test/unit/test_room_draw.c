#include "core/rooms/room_draw.h"

#include "test/unit/room_support.h"

/* The index drawn from the bytes of `value`, or -1 if they are turned down. */
static int64_t index_for(uint32_t value, uint32_t count)
{
    const unsigned char bytes[] = {(unsigned char)(value >> 24U), (unsigned char)(value >> 16U),
                                   (unsigned char)(value >> 8U), (unsigned char)value};
    uint32_t index = 0;
    return room_draw_index(bytes, count, &index) ? (int64_t)index : -1;
}

/* Values cycle through the indexes, so the draw is fair if the last accepted one ends a cycle. */
static void only_whole_cycles_are_accepted(void **state)
{
    (void)state;
    for (uint32_t count = 1; count <= dictionary_answer_count(); count++) {
        uint32_t last = UINT32_MAX;
        while (index_for(last, count) < 0) {
            last--;
        }
        assert_true(UINT32_MAX - last < count);
        assert_int_equal(index_for(last, count), count - 1);
        assert_int_equal(index_for(last - count + 1, count), 0);
    }
}

static void every_answer_can_be_drawn(void **state)
{
    (void)state;
    const struct room_options no_words = {0};
    for (size_t i = 0; i < dictionary_answer_count(); i++) {
        const unsigned char bytes[] = {0, 0, (unsigned char)(i >> 8U), (unsigned char)i};
        struct word word;
        assert_true(room_draw(i % 2 == 0 ? NULL : &no_words, bytes, &word));
        assert_string_equal(word.letters, dictionary_answer(i).letters);
    }
}

static void r3_a_hosts_words_replace_the_answers(void **state)
{
    (void)state;
    const struct room_options options = {.word_count = 3,
                                         .words = {{"crane"}, {"slate"}, {"soare"}}};
    struct word word;
    for (unsigned char i = 0; i < 9; i++) {
        assert_true(room_draw(&options, (const unsigned char[]){0, 0, 0, i}, &word));
        assert_string_equal(word.letters, options.words[i % 3].letters);
    }
    assert_false(room_draw(&options, (const unsigned char[]){255, 255, 255, 255}, &word));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_whole_cycles_are_accepted),
        cmocka_unit_test(every_answer_can_be_drawn),
        cmocka_unit_test(r3_a_hosts_words_replace_the_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
