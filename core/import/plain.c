#include "core/import/plain.h"

#include <string.h>

#include "core/text/character.h"

static char narrow(struct character character)
{
    uint32_t code = character.code;
    if (character.kind == CHARACTER_SPACE || character.kind == CHARACTER_BREAK) {
        return ' ';
    }
    if (code < 0x80) {
        return (char)code;
    }
    if (code >= 0xFF01 && code <= 0xFF5E) {
        return (char)(code - 0xFF01 + '!'); /* full width */
    }
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212) {
        return '-';
    }
    if (code == 0xD7 || (code >= 0x2715 && code <= 0x2718) || code == 0x274C) {
        return 'x';
    }
    if (code == 0x2705 || code == 0x2713 || code == 0x2714) {
        return 'y';
    }
    if (code == 0x2019) {
        return '\'';
    }
    return character.kind == CHARACTER_EMOJI ? '~' : '?';
}

struct plain plain_of(const char *text)
{
    struct plain plain;
    size_t length = strlen(text);
    size_t used = 0;
    char before = ' ';
    for (size_t at = 0; at < length && used + 2 < PLAIN_SIZE;) {
        char letter = text[at];
        if (letter >= ' ' && letter <= '~') {
            letter = (char)(letter == '?' ? '!' : letter);
            at++;
        } else {
            struct character character = character_read(text, length, at);
            letter = (char)(character.kind != CHARACTER_END ? narrow(character) : ' ');
            at = character.end;
        }
        if (letter >= 'A' && letter <= 'Z' && before >= 'a' && before <= 'z') {
            plain.text[used++] = ' ';
        }
        if (letter != ' ' || before != ' ') {
            plain.text[used++] = (char)character_lower((uint32_t)letter);
        }
        before = letter;
    }
    plain.text[used > 0 && before == ' ' ? used - 1 : used] = '\0';
    return plain;
}

size_t plain_word_length(const char *text)
{
    size_t length = 0;
    while (plain_is_letter(text[length])) {
        length++;
    }
    return length;
}

bool plain_is_listed(const char *list, const char *word, size_t length)
{
    for (; length > 0 && *list != '\0'; list = strchr(list, '|') + 1) {
        if (*list == *word && strcspn(list, "|") == length && memcmp(list, word, length) == 0) {
            return true;
        }
    }
    return false;
}
