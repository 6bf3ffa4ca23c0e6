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
    static const struct room no_words = {.game = 1};
    for (size_t i = 0; i < dictionary_answer_count(); i++) {
        const unsigned char bytes[] = {0, 0, (unsigned char)(i >> 8U), (unsigned char)i};
        struct word word;
        assert_true(room_draw(i % 2 == 0 ? NULL : &no_words, bytes, &word));
        assert_string_equal(word.letters, dictionary_answer(i).letters);
    }
}

static void r3_a_hosts_list_gives_every_word_once_before_it_repeats_one(void **state)
{
    (void)state;
    static struct room room = {
        .options = {.word_count = 3, .words = {{"crane"}, {"slate"}, {"toast"}}}};
    struct word word = {{0}};
    unsigned seen = 0;
    for (room.game = 1; room.game <= 60; room.game++) {
        struct word last = word;
        unsigned char byte = (unsigned char)(room.game * room.game / 5);
        assert_true(room_draw(&room, (const unsigned char[]){0, 0, 0, byte}, &word));
        room_draw_record(&room, word);
        assert_false(dictionary_same_word(word, last));
        seen |= 1U << (unsigned)(word.letters[0] - 'a');
        if (room.game % 3 == 0) {
            assert_int_equal(seen, 1U << ('c' - 'a') | 1U << ('s' - 'a') | 1U << ('t' - 'a'));
            seen = 0;
        }
    }
    room.game = 1;
    assert_false(room_draw(&room, (const unsigned char[]){255, 255, 255, 255}, &word));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_whole_cycles_are_accepted),
        cmocka_unit_test(every_answer_can_be_drawn),
        cmocka_unit_test(r3_a_hosts_list_gives_every_word_once_before_it_repeats_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
