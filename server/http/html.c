#include "server/http/html.h"

#include <assert.h>
#include <string.h>

static void add_escaped(struct buffer *source, const char *text)
{
    static const char SPECIAL[] = "&<>\"'";
    static const char *const ENTITIES[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (*text != '\0') {
        size_t plain = strcspn(text, SPECIAL);
        buffer_add_bytes(source, text, plain);
        text += plain;
        if (*text != '\0') {
            buffer_add(source, ENTITIES[strchr(SPECIAL, *text++) - SPECIAL]);
        }
    }
}

void html_add(struct html *html, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    for (const char *next; (next = strchr(markup, '%')) != NULL; markup = next + 2) {
        buffer_add_bytes(&html->source, markup, (size_t)(next - markup));
        if (next[1] == 's') {
            add_escaped(&html->source, va_arg(arguments, const char *));
        } else if (next[1] == 'd') {
            buffer_printf(&html->source, "%d", va_arg(arguments, int));
        } else {
            assert(next[1] == '%');
            buffer_add(&html->source, "%");
        }
    }
    va_end(arguments);
    buffer_add(&html->source, markup);
}

void html_include(struct html *html, struct html *part)
{
    buffer_add(&html->source, buffer_text(&part->source));
    buffer_release(&part->source);
}
