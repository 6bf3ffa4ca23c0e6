#include "core/text/utf8.h"

#include <stdbool.h>

uint32_t utf8_take(const char *text, size_t length, size_t *at)
{
    static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
    uint32_t lead = (unsigned char)text[(*at)++];
    if (lead < smallest[1]) {
        return lead;
    }
    if (lead < 0xC0 || lead > 0xF4) {
        return UTF8_INVALID;
    }
    size_t more = 1 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
    uint32_t code = lead & (0x3FU >> more);
    for (size_t i = 0; i < more; i++) {
        if (*at == length || ((unsigned char)text[*at] & 0xC0U) != 0x80) {
            return UTF8_INVALID;
        }
        code = code << 6U | ((unsigned char)text[(*at)++] & 0x3FU);
    }
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[more] || code >= UTF8_INVALID || surrogate ? UTF8_INVALID : code;
}

size_t utf8_put(char bytes[static UTF8_BYTES_MAX], uint32_t code)
{
    static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    size_t more = (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
    for (size_t i = more; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code & 0x3F));
        code >>= 6;
    }
    bytes[0] = (char)(leads[more] | code);
    return more + 1;
}
