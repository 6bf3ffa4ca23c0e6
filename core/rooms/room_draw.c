#include "core/rooms/room_draw.h"

#include <assert.h>

bool room_draw_index(const unsigned char bytes[ROOM_DRAW_BYTES], uint32_t count, uint32_t *index)
{
    assert(count > 0);
    uint64_t value = 0;
    uint64_t range = 1;
    for (int i = 0; i < ROOM_DRAW_BYTES; i++) {
        value = value << 8U | bytes[i];
        range <<= 8U;
    }
    if (value >= range - range % count) {
        return false;
    }
    *index = (uint32_t)(value % count);
    return true;
}

bool room_draw(const struct room_options *options, const unsigned char bytes[ROOM_DRAW_BYTES],
               struct word *answer)
{
    bool own_words = options != NULL && options->word_count > 0;
    size_t count = own_words ? (size_t)options->word_count : dictionary_answer_count();
    uint32_t index = 0;
    if (!room_draw_index(bytes, (uint32_t)count, &index)) {
        return false;
    }
    *answer = own_words ? options->words[index] : dictionary_answer(index);
    return true;
}
