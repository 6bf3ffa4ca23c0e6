#include "core/text/phrase.h"

#include "core/text/character.h"

#include <stdint.h>
#include <string.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    FULL_WIDTH_FIRST = 0xFF01,
    FULL_WIDTH_LAST = 0xFF5E,
};

/* Characters that are read as another. */
static const struct {
    uint32_t first;
    uint32_t last;
    uint32_t as;
} foldings[] = {
    {0x0000, 0x001F, ' '},                         /* controls */
    {'=', '=', ' '},                               /* holes=9 */
    {0x007F, 0x009F, ' '},                         /* controls */
    {0x00AB, 0x00AB, '"'},                         /* guillemet */
    {0x00BB, 0x00BB, '"'},                         /* guillemet */
    {0x2010, 0x2015, '-'},                         /* dashes */
    {0x2018, 0x201B, '\''},                        /* curly quotes */
    {0x201C, 0x201F, '"'},                         /* curly quotes */
    {0x2039, 0x203A, '"'},                         /* single guillemets */
    {0x2212, 0x2212, '-'},                         /* minus */
    {0x300C, 0x300F, '"'},                         /* corner brackets */
    {0xD800, 0xDFFF, REPLACEMENT_CHARACTER},       /* surrogates */
    {0x110000, UINT32_MAX, REPLACEMENT_CHARACTER}, /* beyond Unicode */
};

static const char wrappers[] = "*_~`\"'<>[](){}";
static const char closing_punctuation[] = ".,;:!?";

struct splitter {
    struct phrase *phrase;
    size_t start; /* of the word being read, in `phrase->apart` */
    size_t end;
    bool overflowed;
};

static uint32_t fold(uint32_t character)
{
    if (character >= FULL_WIDTH_FIRST && character <= FULL_WIDTH_LAST) {
        character = character - FULL_WIDTH_FIRST + '!';
    }
    if (character >= 'A' && character <= 'Z') {
        return character - 'A' + 'a';
    }
    for (size_t i = 0; i < sizeof foldings / sizeof *foldings; i++) {
        if (character >= foldings[i].first && character <= foldings[i].last) {
            return foldings[i].as;
        }
    }
    return character;
}

static void append(struct splitter *splitter, const char *bytes, size_t length)
{
    if (splitter->end + length >= PHRASE_SIZE) {
        splitter->overflowed = true;
        return;
    }
    memcpy(splitter->phrase->apart + splitter->end, bytes, length);
    splitter->end += length;
}

static void end_word(struct splitter *splitter, bool mention)
{
    struct phrase *phrase = splitter->phrase;
    while (splitter->end > splitter->start &&
           (strchr(wrappers, phrase->apart[splitter->end - 1]) != NULL ||
            strchr(closing_punctuation, phrase->apart[splitter->end - 1]) != NULL)) {
        splitter->end--;
    }
    if (splitter->end == splitter->start) {
        return;
    }
    if (phrase->count == PHRASE_MAX_WORDS) {
        splitter->overflowed = true;
        return;
    }
    phrase->apart[splitter->end++] = '\0';
    phrase->starts[phrase->count] = splitter->start;
    phrase->mentions[phrase->count++] = mention;
    splitter->start = splitter->end;
}

static void append_utf8(struct splitter *splitter, uint32_t code)
{
    static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t more = (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    char bytes[4];
    for (size_t i = more; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    bytes[0] = (char)(leads[more] | code);
    append(splitter, bytes, more + 1);
}

static void add_text(struct splitter *splitter, const char *text, const char *end)
{
    size_t length = (size_t)(end - text);
    for (struct character next = character_read(text, length, 0); next.kind != CHARACTER_END;
         next = character_read(text, length, next.end)) {
        uint32_t code = fold(next.code);
        bool wrapper = code < 0x80 && strchr(wrappers, (int)code) != NULL;
        if (code == ' ' || next.kind == CHARACTER_SPACE || next.kind == CHARACTER_BREAK) {
            end_word(splitter, false);
        } else if (!wrapper || splitter->end > splitter->start) {
            append_utf8(splitter, code);
        }
    }
}

static bool is_mention(const char *at, const char *end)
{
    if (end - at < 2 || *at != '@') {
        return false;
    }
    while (++at < end) {
        if ((*at < 'A' || *at > 'Z') && (*at < '0' || *at > '9')) {
            return false;
        }
    }
    return true;
}

/* Takes what stands between `<` and `>`. */
static void add_markup(struct splitter *splitter, const char *at, const char *end)
{
    const char *bar = memchr(at, '|', (size_t)(end - at));
    const char *target_end = bar != NULL ? bar : end;
    if (is_mention(at, target_end)) {
        end_word(splitter, false);
        append(splitter, at + 1, (size_t)(target_end - at - 1));
        end_word(splitter, true);
    } else if (bar != NULL && bar + 1 < end) {
        add_text(splitter, bar + 1, end);
    } else {
        add_text(splitter, at, target_end);
    }
}

bool phrase_split(struct phrase *phrase, const char *text, size_t length)
{
    *phrase = (struct phrase){0};
    struct splitter splitter = {.phrase = phrase};
    const char *end = text + length;
    while (text < end) {
        const char *open = memchr(text, '<', (size_t)(end - text));
        const char *close = open != NULL ? memchr(open, '>', (size_t)(end - open)) : NULL;
        if (close == NULL) {
            add_text(&splitter, text, end);
            break;
        }
        add_text(&splitter, text, open);
        add_markup(&splitter, open + 1, close);
        text = close + 1;
    }
    end_word(&splitter, false);
    if (splitter.overflowed) {
        *phrase = (struct phrase){0};
        return false;
    }
    memcpy(phrase->joined, phrase->apart, splitter.end);
    for (size_t i = 1; i < phrase->count; i++) {
        phrase->joined[phrase->starts[i] - 1] = ' ';
    }
    return true;
}

const char *phrase_word(const struct phrase *phrase, size_t index)
{
    return index < phrase->count ? phrase->apart + phrase->starts[index] : "";
}

const char *phrase_rest(const struct phrase *phrase, size_t index)
{
    return index < phrase->count ? phrase->joined + phrase->starts[index] : "";
}

const char *phrase_mention(const struct phrase *phrase, size_t index)
{
    return index < phrase->count && phrase->mentions[index] ? phrase_word(phrase, index) : NULL;
}
