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

bool room_text_is_space(uint32_t character)
{
    return character == ' ' || (character >= '\t' && character <= '\r') || character == 0xA0 ||
           (character >= 0x2000 && character <= 0x200B) || character == 0x202F ||
           character == 0x205F || character == 0x3000 || character == 0xFEFF;
}

bool room_text_is_not_space(uint32_t character)
{
    return !room_text_is_space(character);
}

bool room_text_is_printable(uint32_t character)
{
    bool control = character < ' ' || (character >= 0x7F && character <= 0x9F);
    bool layout = (character >= 0x2028 && character <= 0x202E) ||
                  (character >= 0x2066 && character <= 0x2069);
    return !control && !layout && character != UTF8_INVALID;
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

/* Copies from `from` up to `end` to `to`, which may overlap, and returns the end of the copy. */
static char *copy_decoded(char *to, const char *from, const char *end)
{
    static const char *const entities[][2] = {{"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}};
    while (from < end) {
        char byte = *from;
        size_t size = 1;
        for (size_t i = 0; i < sizeof entities / sizeof *entities; i++) {
            size_t length = strlen(entities[i][0]);
            if (length <= (size_t)(end - from) && memcmp(from, entities[i][0], length) == 0) {
                byte = entities[i][1][0];
                size = length;
            }
        }
        *to++ = byte;
        from += size;
    }
    return to;
}

/* The same for what stands between the angle brackets. */
static char *copy_label(char *to, const char *from, const char *end)
{
    const char *bar = memchr(from, '|', (size_t)(end - from));
    char sign = *from;
    if (sign == '@' || sign == '#') {
        *to++ = sign;
        return bar != NULL ? copy_decoded(to, bar + 1, end) : to;
    }
    if (sign == '!' && bar == NULL) {
        *to++ = '@';
        from++;
    }
    return copy_decoded(to, bar != NULL ? bar + 1 : from, end);
}

size_t room_text_unescape(char *text, size_t length)
{
    const char *from = text;
    const char *end = text + length;
    char *to = text;
    for (;;) {
        const char *open = memchr(from, '<', (size_t)(end - from));
        const char *close = open != NULL ? memchr(open, '>', (size_t)(end - open)) : NULL;
        if (close == NULL) {
            return (size_t)(copy_decoded(to, from, end) - text);
        }
        to = copy_label(copy_decoded(to, from, open), open + 1, close);
        from = close + 1;
    }
}
