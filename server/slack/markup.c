#include "server/slack/markup.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

#include "core/text/emoji.h"
#include "core/text/markup.h"
#include "core/text/utf8.h"

enum {
    SQUARE_SIZE = sizeof ":large_yellow_square:" - 1,
    EMOJI_SIZE = sizeof ":hand_with_index_finger_and_thumb_crossed:" - 1, /* for any other */
    AS_EMOJI = 0xFE0F, /* makes an emoji of the character before it */
};

size_t text_struck_length(const char *text)
{
    size_t stroke = strlen(TEXT_STRUCK);
    bool struck = isdigit((unsigned char)text[0]) && strncmp(text + 1, TEXT_STRUCK, stroke) == 0;
    return struck ? 1 + stroke : 0;
}

void text_add_escaped(struct buffer *text, const char *untrusted)
{
    while (*untrusted != '\0') {
        size_t plain = strcspn(untrusted, "&<>");
        buffer_add_bytes(text, untrusted, plain);
        untrusted += plain;
        if (*untrusted == '&') {
            buffer_add(text, "&amp;");
        } else if (*untrusted != '\0') {
            buffer_add(text, *untrusted == '<' ? "&lt;" : "&gt;");
        }
        untrusted += *untrusted != '\0';
    }
}

void text_add_without_bold(struct buffer *text, const char *mrkdwn)
{
    while (*mrkdwn != '\0') {
        size_t plain = strcspn(mrkdwn, "*");
        buffer_add_bytes(text, mrkdwn, plain);
        mrkdwn += plain + strspn(mrkdwn + plain, "*");
    }
}

/* Hebrew, Arabic and their neighbours: U+0580 to U+07FF. */
static bool has_right_to_left_letters(const char *name)
{
    return strpbrk(name, "\xD6\xD7\xD8\xD9\xDA\xDB\xDC\xDD\xDE\xDF") != NULL;
}

void text_add_name(struct buffer *text, const char *name, const char *user)
{
    text_add_escaped(text, name != NULL ? name : user);
    if (name != NULL && has_right_to_left_letters(name)) {
        buffer_add(text, "\xE2\x80\x8E"); /* U+200E, or the card after it would read backwards */
    }
}

size_t text_shortcode_length(const char *text, size_t at)
{
    static const char SKIN_TONE[] = ":skin-tone-";
    if (text[at] != ':' ||
        (at > 0 && isdigit((unsigned char)text[at - 1]) && isdigit((unsigned char)text[at + 1]))) {
        return 0; /* not in 12:30:00 */
    }
    size_t length = at + strlen(text + at);
    struct character emoji;
    if (!emoji_read_shortcode(text, length, at, &emoji)) {
        return 0;
    }
    struct character tone;
    bool toned = strncmp(text + emoji.end, SKIN_TONE, strlen(SKIN_TONE)) == 0 &&
                 emoji_read_shortcode(text, length, emoji.end, &tone);
    return (toned ? tone.end : emoji.end) - at;
}

/* 0 for a character that is no emoji. The ranges err towards emoji. */
static size_t emoji_size(uint32_t code)
{
    static const struct {
        uint32_t first;
        uint32_t last;
        size_t size;
    } RANGES[] = {
        {EMOJI_BLACK_SQUARE, EMOJI_WHITE_SQUARE, SQUARE_SIZE},
        {EMOJI_RED_SQUARE, EMOJI_BROWN_SQUARE, SQUARE_SIZE},
        {0x231A, 0x23FF, EMOJI_SIZE},
        {0x25FB, 0x27BF, EMOJI_SIZE},
        {0x2B00, 0x2BFF, EMOJI_SIZE},
        {AS_EMOJI, AS_EMOJI, EMOJI_SIZE},
        {0x1F000, 0x1FAFF, EMOJI_SIZE},
    };
    for (size_t i = 0; i < sizeof RANGES / sizeof *RANGES; i++) {
        if (code >= RANGES[i].first && code <= RANGES[i].last) {
            return RANGES[i].size;
        }
    }
    return 0;
}

/* Steps over what must stay in one piece, and returns its size. */
static inline size_t take_piece(const char *text, size_t length, size_t *at)
{
    size_t start = *at;
    if (isascii(text[start] | text[start + 1]) && text[start] != ':' && text[start] != '&') {
        ++*at; /* most of any text, and the start of nothing longer */
        return 1;
    }
    size_t element = text_shortcode_length(text, start) + text_struck_length(text + start);
    size_t emoji = 0;
    if (element > 0) {
        *at += element;
        emoji = EMOJI_SIZE; /* however short, either brings an element's JSON in rich text */
    } else if (text[start] == '&') {
        markup_take_byte(text, length, at);
    } else {
        emoji = emoji_size(utf8_take(text, length, at));
    }
    return emoji > *at - start ? emoji : *at - start;
}

size_t text_size(const char *text)
{
    size_t length = strlen(text);
    size_t size = 0;
    for (size_t at = 0; at < length;) {
        size += take_piece(text, length, &at);
    }
    return size;
}

size_t text_fitting_length(const char *text, size_t size_max)
{
    size_t length = strlen(text);
    size_t size = 0;
    size_t word = 0;
    for (size_t at = 0; at < length;) {
        size_t start = at;
        size += take_piece(text, length, &at);
        if (size > size_max && start > 0) {
            return word > 0 ? word : start;
        }
        word = text[start] == ' ' ? at : word;
    }
    return length;
}
