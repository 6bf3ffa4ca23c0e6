/* What Slack adds to the text that it sends: three entities, and links in angle brackets. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Returns the byte or entity at offset `*at`, which is below `length`, and steps over it. */
char markup_take_byte(const char *text, size_t length, size_t *at);

/* Part of a text, with its entities as they were. */
struct markup_span {
    const char *start;
    size_t length;
};

/* `<address|label>` or `<address>`. Mentions and channels are links too: `<@U1>`, `<#C1|golf>`. */
struct markup_link {
    struct markup_span address;
    struct markup_span label; /* starts at NULL if there is no bar */
    size_t end;               /* the offset just after the `>` */
};

/* Whether a link starts at offset `at`, which is below `length`. Looks no further than a `<`. */
bool markup_read_link(const char *text, size_t length, size_t at, struct markup_link *link);

/*
 * Turns text, in place, back into what was typed, and returns its new length. Entities are decoded,
 * and a link leaves its label: `<@U1|bob>` is `@bob`. Ids are never kept.
 */
size_t markup_undo(char *text, size_t length);
