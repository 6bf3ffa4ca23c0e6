/* The player whom a command names. */
#pragma once

#include "core/text/phrase.h"
#include "server/inbound/interactions.h"
#include "server/slack/fields.h"

struct named {
    char player[SLACK_ID_SIZE];
    size_t end; /* the index of the first word after the name */
};

/*
 * Reads a mention, `me`, or the name of one of the channel's players, from word `first` on.
 * Accents may be left out. Call it outside any transaction, before the handler asks Slack anything.
 * Returns NULL, or else the command's answer, which says why nobody was named.
 */
json_t *naming_read(const struct interaction *interaction, const struct phrase *words, size_t first,
                    struct named *named);
