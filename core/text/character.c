#include "core/text/character.h"

#include <string.h>

#include "core/text/markup.h"
#include "core/text/utf8.h"

enum {
    ZERO_WIDTH_SPACE = 0x200B,
    ZERO_WIDTH_NO_BREAK_SPACE = 0xFEFF,
    REPLACEMENT = 0xFFFD,
};

/* In order of code point. A range of digits starts at its zero. */
static const struct range {
    uint32_t first;
    uint32_t last;
    enum character_kind kind;
} ranges[] = {
    {'\t', '\t', CHARACTER_SPACE},
    {'\n', '\r', CHARACTER_BREAK},
    {' ', ' ', CHARACTER_SPACE},
    {'0', '9', CHARACTER_DIGIT},
    {'A', 'Z', CHARACTER_LETTER},
    {'a', 'z', CHARACTER_LETTER},
    {0x0085, 0x0085, CHARACTER_BREAK},
    {0x00A0, 0x00A0, CHARACTER_SPACE},
    {0x00A9, 0x00A9, CHARACTER_EMOJI},
    {0x00AD, 0x00AD, CHARACTER_INVISIBLE}, /* soft hyphen */
    {0x00AE, 0x00AE, CHARACTER_EMOJI},
    {0x00C0, 0x02AF, CHARACTER_LETTER},    /* Latin */
    {0x0300, 0x052F, CHARACTER_LETTER},    /* accents, Greek, Cyrillic */
    {0x061C, 0x061C, CHARACTER_INVISIBLE}, /* direction mark */
    {0x0660, 0x0669, CHARACTER_DIGIT},     /* Arabic */
    {0x06F0, 0x06F9, CHARACTER_DIGIT},     /* Persian */
    {0x0966, 0x096F, CHARACTER_DIGIT},     /* Devanagari */
    {0x09E6, 0x09EF, CHARACTER_DIGIT},     /* Bengali */
    {0x1680, 0x1680, CHARACTER_SPACE},
    {0x180E, 0x180E, CHARACTER_SPACE},
    {0x1E00, 0x1FFF, CHARACTER_LETTER}, /* more Latin and Greek */
    {0x2000, 0x200A, CHARACTER_SPACE},
    {0x200B, 0x200F, CHARACTER_INVISIBLE}, /* joiners, direction marks */
    {0x2028, 0x2029, CHARACTER_BREAK},
    {0x202A, 0x202E, CHARACTER_INVISIBLE}, /* direction marks */
    {0x202F, 0x202F, CHARACTER_SPACE},
    {0x203C, 0x203C, CHARACTER_EMOJI},
    {0x2049, 0x2049, CHARACTER_EMOJI},
    {0x205F, 0x205F, CHARACTER_SPACE},
    {0x2060, 0x206F, CHARACTER_INVISIBLE}, /* joiners, direction marks */
    {0x2100, 0x2BFF, CHARACTER_EMOJI},
    {0x3000, 0x3000, CHARACTER_SPACE},
    {0x3030, 0x3030, CHARACTER_EMOJI},
    {0x303D, 0x303D, CHARACTER_EMOJI},
    {0x3297, 0x3299, CHARACTER_EMOJI},
    {0xFE00, 0xFE0F, CHARACTER_INVISIBLE}, /* variation selectors */
    {0xFEFF, 0xFEFF, CHARACTER_INVISIBLE}, /* byte order mark */
    {0xFF10, 0xFF19, CHARACTER_DIGIT},     /* full width */
    {0x1F000, 0x1FAFF, CHARACTER_EMOJI},
    {0xE0000, 0xE01EF, CHARACTER_INVISIBLE}, /* the tags of flags, variation selectors */
};

/* Steps over `wanted` if it is next. */
static bool skip(const char *text, size_t length, size_t *at, const char *wanted)
{
    size_t size = strlen(wanted);
    if (size > length - *at || memcmp(text + *at, wanted, size) != 0) {
        return false;
    }
    *at += size;
    return true;
}

static uint32_t decode(const char *text, size_t length, size_t *at)
{
    if (text[*at] == '&') {
        return (uint32_t)markup_take_byte(text, length, at);
    }
    if (skip(text, length, at, "\r\n")) {
        return '\n';
    }
    uint32_t code = utf8_take(text, length, at);
    return code != UTF8_INVALID ? code : REPLACEMENT;
}

static struct character classify(uint32_t code, size_t end)
{
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges && ranges[i].first <= code; i++) {
        if (code <= ranges[i].last) {
            bool digit = ranges[i].kind == CHARACTER_DIGIT;
            return (struct character){ranges[i].kind, digit ? '0' + code - ranges[i].first : code,
                                      end};
        }
    }
    return (struct character){CHARACTER_SIGN, code, end};
}

struct character character_read(const char *text, size_t length, size_t at)
{
    while (at < length) {
        uint32_t code = decode(text, length, &at);
        if (skip(text, length, &at, "\uFE0F\u20E3") || skip(text, length, &at, "\u20E3")) {
            return (struct character){CHARACTER_EMOJI, 0x20E3, at}; /* a keycap */
        }
        struct character character = classify(code, at);
        if (character.kind != CHARACTER_INVISIBLE) {
            return character;
        }
    }
    return (struct character){CHARACTER_END, 0, length};
}

bool character_is_blank(uint32_t code)
{
    return classify(code, 0).kind == CHARACTER_SPACE || (code >= '\n' && code <= '\r') ||
           code == ZERO_WIDTH_SPACE || code == ZERO_WIDTH_NO_BREAK_SPACE;
}

bool character_is_control(uint32_t code)
{
    return code < ' ' || (code >= 0x7F && code <= 0x9F);
}

bool character_is_printable(uint32_t code)
{
    bool layout = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !character_is_control(code) && !layout && code != UTF8_INVALID;
}

bool character_any_is_visible(const char *text)
{
    /* Fillers and blanks that Unicode does not count as spaces. */
    static const uint32_t EMPTY[] = {0x034F, 0x115F, 0x1160, 0x17B4, 0x17B5,
                                     0x2800, 0x3164, 0xFFA0, 0x1D159};
    size_t length = strlen(text);
    for (struct character next = character_read(text, length, 0); next.kind != CHARACTER_END;
         next = character_read(text, length, next.end)) {
        bool visible = next.kind != CHARACTER_SPACE && next.kind != CHARACTER_BREAK;
        for (size_t i = 0; i < sizeof EMPTY / sizeof *EMPTY; i++) {
            visible = visible && next.code != EMPTY[i];
        }
        if (visible) {
            return true;
        }
    }
    return false;
}
