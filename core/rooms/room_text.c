#include "core/rooms/room_text.h"

#include <assert.h>
#include <string.h>

#include "core/text/utf8.h"

uint32_t room_text_take(struct room_text *text)
{
    assert(text->length > 0);
    size_t size = 0;
    uint32_t character = utf8_take(text->start, text->length, &size);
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

bool room_text_is_not_blank(uint32_t character)
{
    return !character_is_blank(character);
}

bool room_text_is_letter(uint32_t character)
{
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

char room_text_lower(char byte)
{
    return (char)character_lower((unsigned char)byte);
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
