#include "core/text/emoji.h"

#include <string.h>

static const struct {
    const char *text;
    uint32_t code;
} shortcodes[] = {
    {":large_green_square:", EMOJI_GREEN_SQUARE},
    {":black_large_square:", EMOJI_BLACK_SQUARE},
    {":white_large_square:", EMOJI_WHITE_SQUARE},
    {":large_yellow_square:", EMOJI_YELLOW_SQUARE},
    {":large_orange_square:", EMOJI_ORANGE_SQUARE},
    {":large_blue_square:", EMOJI_BLUE_SQUARE},
    {":large_red_square:", EMOJI_RED_SQUARE},
    {":large_purple_square:", EMOJI_PURPLE_SQUARE},
    {":large_brown_square:", EMOJI_BROWN_SQUARE},
    {":large_green_circle:", EMOJI_GREEN_CIRCLE},
    {":large_yellow_circle:", EMOJI_YELLOW_CIRCLE},
    {":large_orange_circle:", EMOJI_ORANGE_CIRCLE},
    {":large_blue_circle:", EMOJI_BLUE_CIRCLE},
    {":white_circle:", EMOJI_WHITE_CIRCLE},
    {":black_circle:", EMOJI_BLACK_CIRCLE},
    {":bulb:", EMOJI_BULB},
    {":candle:", EMOJI_CANDLE},
};

static bool is_name_byte(char byte)
{
    return (byte >= 'a' && byte <= 'z') || (byte >= '0' && byte <= '9') || byte == '_' ||
           byte == '-' || byte == '+' || byte == '\'';
}

static bool read_known(const char *text, size_t length, size_t at, struct character *emoji)
{
    for (size_t i = 0; i < sizeof shortcodes / sizeof *shortcodes; i++) {
        size_t size = strlen(shortcodes[i].text);
        if (size <= length - at && memcmp(text + at, shortcodes[i].text, size) == 0) {
            *emoji = (struct character){CHARACTER_EMOJI, shortcodes[i].code, at + size};
            return true;
        }
    }
    return false;
}

bool emoji_read_shortcode(const char *text, size_t length, size_t at, struct character *emoji)
{
    if (read_known(text, length, at, emoji)) {
        return true;
    }
    size_t end = at + 1;
    uint32_t hash = 0;
    while (end < length && is_name_byte(text[end])) {
        hash = (hash * 31 + (uint8_t)text[end++]) % EMOJI_UNKNOWN;
    }
    /* In `9:15:large_green_square:` the second colon is the square's. */
    if (end == at + 1 || end == length || text[end] != ':' ||
        read_known(text, length, end, emoji)) {
        return false;
    }
    *emoji = (struct character){CHARACTER_EMOJI, EMOJI_UNKNOWN + hash, end + 1};
    return true;
}
