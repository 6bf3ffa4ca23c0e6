/* Shares in what people wrote: in a cell, in a message, or in a whole WhatsApp chat. */
#pragma once

#include "core/import/findings.h"

struct chat_message {
    const char *id; /* may be "" */
    const char *name;
    const char *text;
    size_t length;
    bool from_slack;          /* so its `&`, `<` and `>` are escaped already */
    bool in_table;            /* where a header counts, whatever follows it */
    struct written_date sent; /* may be zeroed */
};

/* Adds or skips each share of any game. Returns how many there were. */
size_t chat_read_message(struct findings *findings, const struct chat_message *message);

bool chat_has_share(const char *text);

/* False, with nothing found, unless the text is a WhatsApp export. */
bool chat_read_whatsapp(struct findings *findings, const char *text, size_t length);
