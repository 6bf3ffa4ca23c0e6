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

/* How many of the host's words were given since the list was last used up. */
static int given_count(const struct room *room)
{
    return (room->game - 1) % room->options.word_count;
}

bool room_draw(const struct room *room, const unsigned char bytes[ROOM_DRAW_BYTES],
               struct word *answer)
{
    uint32_t index = 0;
    if (room == NULL || room->options.word_count == 0) {
        bool drawn = room_draw_index(bytes, (uint32_t)dictionary_answer_count(), &index);
        *answer = dictionary_answer(index);
        return drawn;
    }
    int given = given_count(room);
    int count = room->options.word_count - given;
    /* A list that starts over does not start with the word that it ended on. */
    count -= given == 0 && room->game > 1 && count > 1;
    bool drawn = room_draw_index(bytes, (uint32_t)count, &index);
    *answer = room->options.words[given + (int)index];
    return drawn;
}

void room_draw_record(struct room *room, struct word answer)
{
    struct word *words = room->options.words;
    for (int i = 0; i < room->options.word_count; i++) {
        if (dictionary_same_word(words[i], answer)) {
            words[i] = words[given_count(room)];
            words[given_count(room)] = answer;
            return;
        }
    }
}
