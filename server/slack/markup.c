#include "server/slack/markup.h"

#include <stdbool.h>
#include <string.h>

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
