#include "core/text/markup.h"

#include <string.h>

char markup_take_byte(const char *text, size_t length, size_t *at)
{
    static const char *const entities[][2] = {{"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}};
    for (size_t i = 0; text[*at] == '&' && i < sizeof entities / sizeof *entities; i++) {
        size_t size = strlen(entities[i][0]);
        if (size <= length - *at && memcmp(text + *at, entities[i][0], size) == 0) {
            *at += size;
            return entities[i][1][0];
        }
    }
    return text[(*at)++];
}

bool markup_read_link(const char *text, size_t length, size_t at, struct markup_link *link)
{
    if (text[at] != '<') {
        return false;
    }
    size_t close = at + 1;
    while (close < length && text[close] != '>' && text[close] != '<') {
        close++;
    }
    if (close == length || text[close] != '>') {
        return false;
    }
    *link = (struct markup_link){.address = {text + at + 1, close - at - 1}, .end = close + 1};
    const char *bar = memchr(link->address.start, '|', link->address.length);
    if (bar != NULL) {
        link->address.length = (size_t)(bar - link->address.start);
        link->label = (struct markup_span){bar + 1, (size_t)(text + close - bar - 1)};
    }
    return true;
}

/* `to` may be in or before `from`. Returns the end of the copy. */
static char *copy_decoded(char *to, struct markup_span from)
{
    for (size_t at = 0; at < from.length;) {
        *to++ = markup_take_byte(from.start, from.length, &at);
    }
    return to;
}

static char *copy_link(char *to, const struct markup_link *link)
{
    struct markup_span address = link->address;
    char sign = address.start[0];
    if (sign == '@' || sign == '#') {
        *to++ = sign;
    } else if (link->label.start == NULL && sign == '!') {
        *to++ = '@';
        return copy_decoded(to, (struct markup_span){address.start + 1, address.length - 1});
    } else if (link->label.start == NULL) {
        return copy_decoded(to, address);
    }
    return copy_decoded(to, link->label);
}

size_t markup_undo(char *text, size_t length)
{
    char *to = text;
    for (size_t at = 0; at < length;) {
        struct markup_link link;
        if (markup_read_link(text, length, at, &link)) {
            to = copy_link(to, &link);
            at = link.end;
        } else {
            *to++ = markup_take_byte(text, length, &at);
        }
    }
    return (size_t)(to - text);
}
