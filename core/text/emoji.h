/* Slack sends an emoji as `:shortcode:` or as Unicode. Those named here read the same either way.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "core/text/character.h"

/* Code points. To know another emoji, add it here and its shortcode to emoji.c. */
enum {
    EMOJI_NONE = 0,
    EMOJI_BULB = 0x1F4A1,
    EMOJI_CANDLE = 0x1F56F,
    EMOJI_WHITE_CIRCLE = 0x26AA,
    EMOJI_BLACK_CIRCLE = 0x26AB,
    EMOJI_BLUE_CIRCLE = 0x1F535,
    EMOJI_ORANGE_CIRCLE = 0x1F7E0,
    EMOJI_YELLOW_CIRCLE = 0x1F7E1,
    EMOJI_GREEN_CIRCLE = 0x1F7E2,
    EMOJI_BLACK_SQUARE = 0x2B1B,
    EMOJI_WHITE_SQUARE = 0x2B1C,
    EMOJI_RED_SQUARE = 0x1F7E5,
    EMOJI_BLUE_SQUARE = 0x1F7E6,
    EMOJI_ORANGE_SQUARE = 0x1F7E7,
    EMOJI_YELLOW_SQUARE = 0x1F7E8,
    EMOJI_GREEN_SQUARE = 0x1F7E9,
    EMOJI_PURPLE_SQUARE = 0x1F7EA,
    EMOJI_BROWN_SQUARE = 0x1F7EB,
    EMOJI_UNKNOWN = 0x1000000, /* from here on, a hash of any other shortcode */
};

/* Whether a shortcode starts at the colon at offset `at`. */
bool emoji_read_shortcode(const char *text, size_t length, size_t at, struct character *emoji);
