#include "core/text/spelling.h"

#include <string.h>

#include "core/text/character.h"
#include "core/text/utf8.h"

enum {
    FIRST_ACCENT = 0x0300, /* those that combine with the letter before */
    LAST_ACCENT = 0x036F,
};

static uint32_t lower(uint32_t code)
{
    static const struct {
        uint32_t first;
        uint32_t last;
        uint32_t small;
    } CAPITALS[] = {
        {0x00C0, 0x00DE, 0x00E0}, {0x0152, 0x0152, 0x0153}, {0x0391, 0x03A9, 0x03B1},
        {0x0400, 0x040F, 0x0450}, {0x0410, 0x042F, 0x0430},
    };
    for (size_t i = 0; i < sizeof CAPITALS / sizeof *CAPITALS; i++) {
        if (code >= CAPITALS[i].first && code <= CAPITALS[i].last) {
            return CAPITALS[i].small + code - CAPITALS[i].first;
        }
    }
    return character_lower(code);
}

static uint32_t unaccented(uint32_t code)
{
    /* The plain letter of each code point from `first` on, or a hyphen for none. */
    static const struct {
        uint32_t first;
        const char *letters;
    } RUNS[] = {
        {0x00C0, "aaaaaa-ceeeeiiiidnooooo-ouuuuy--aaaaaa-ceeeeiiiidnooooo-ouuuuy-y"
                 "aaaaaaccccccccddddeeeeeeeeeegggggggghhhhiiiiiiiiiiiijjkkklllllll"
                 "lllnnnnnn-nnoooooo--rrrrrrssssssssttttttuuuuuuuuuuuuwwyyyzzzzzzs"},
        {0x01A0, "oo"},
        {0x01AF, "uu"},
        {0x0218, "sstt"},
        {0x1EA0, "aaaaaaaaaaaaaaaaaaaaaaaaeeeeeeeeeeeeeeeeiiiioooooooooooooooooooo"
                 "oooouuuuuuuuuuuuuuyyyyyyyy"},
    };
    for (size_t i = 0; i < sizeof RUNS / sizeof *RUNS && code >= RUNS[i].first; i++) {
        size_t index = code - RUNS[i].first;
        if (index < strlen(RUNS[i].letters) && RUNS[i].letters[index] != '-') {
            return (uint32_t)RUNS[i].letters[index];
        }
    }
    return code;
}

/* NULL for a letter that stays one. */
static const char *as_two_letters(uint32_t code, bool written_out)
{
    static const struct {
        uint32_t code;
        char letters[3];
        bool always;
    } PAIRS[] = {
        {U'ß', "ss", true},  {U'æ', "ae", true},  {U'œ', "oe", true},
        {U'þ', "th", true},  {U'ä', "ae", false}, {U'ö', "oe", false},
        {U'ü', "ue", false}, {U'ø', "oe", false}, {U'å', "aa", false},
    };
    for (size_t i = 0; i < sizeof PAIRS / sizeof *PAIRS; i++) {
        if (PAIRS[i].code == code && (written_out || PAIRS[i].always)) {
            return PAIRS[i].letters;
        }
    }
    return NULL;
}

static struct spelling spell(const char *name, bool written_out)
{
    struct spelling spelling = {{0}};
    size_t length = strlen(name);
    size_t end = 0;
    for (size_t at = 0; at < length && end + UTF8_BYTES_MAX < sizeof spelling.text;) {
        uint32_t code = lower(utf8_take(name, length, &at));
        const char *pair = as_two_letters(code, written_out);
        if (pair != NULL) {
            spelling.text[end++] = pair[0];
            spelling.text[end++] = pair[1];
        } else if (code < FIRST_ACCENT || code > LAST_ACCENT) {
            end += utf8_put(&spelling.text[end], unaccented(code));
        }
    }
    return spelling;
}

struct spelling spelling_plain(const char *name)
{
    return spell(name, false);
}

struct spelling spelling_written_out(const char *name)
{
    return spell(name, true);
}
