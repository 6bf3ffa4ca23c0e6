#include "core/room_text.h"

#include <assert.h>
#include <string.h>

/* Returns the character's size in bytes, or 0 if it is cut short, overlong or a surrogate. */
static size_t decode_multibyte(struct room_text text, uint32_t *character)
{
    static const uint32_t smallest[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.start;
    size_t size = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    if (bytes[0] < 0xC0 || bytes[0] > 0xF4 || size > text.length) {
        return 0;
    }
    uint32_t value = bytes[0] & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xC0U) != 0x80) {
            return 0;
        }
        value = value << 6U | (bytes[i] & 0x3FU);
    }
    if (value < smallest[size] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) {
        return 0;
    }
    *character = value;
    return size;
}

uint32_t room_text_take(struct room_text *text)
{
    assert(text->length > 0);
    uint32_t character = (unsigned char)text->start[0];
    size_t size = character < 0x80 ? 1 : decode_multibyte(*text, &character);
    if (size == 0) {
        character = ROOM_TEXT_INVALID;
        size = 1;
    }
    text->start += size;
    text->length -= size;
    return character;
}

struct room_text room_text_take_while(struct room_text *text, bool (*wanted)(uint32_t character))
{
    struct room_text whole = *text;
    struct room_text ahead = *text;
    while (ahead.length > 0 && wanted(room_text_take(&ahead))) {
        *text = ahead;
    }
    return (struct room_text){whole.start, whole.length - text->length};
}

bool room_text_is_space(uint32_t character)
{
    return character == ' ' || (character >= '\t' && character <= '\r') || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
           character == 0x205F || character == 0x3000 || character == 0xFEFF;
}

bool room_text_is_letter(uint32_t character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

char room_text_lower(char byte)
{
    if (byte >= 'A' && byte <= 'Z') {
        return (char)(byte - 'A' + 'a');
    }
    return byte;
}

bool room_text_equals(struct room_text text, const char *string)
{
    if (text.length != strlen(string)) {
        return false;
    }
    for (size_t i = 0; i < text.length; i++) {
        if (room_text_lower(text.start[i]) != room_text_lower(string[i])) {
            return false;
        }
    }
    return true;
}
