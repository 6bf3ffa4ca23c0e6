/* The player whom a command names. */
#pragma once

#include "core/side/games.h"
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

/* A player, and perhaps a side game before or after them. */
struct named_in_game {
    struct named who;
    const struct side_game *side; /* or NULL */
    char rest[PHRASE_SIZE];       /* the other words */
};

/* As naming_read(), from word 1 on. Mini Patel is a player, and `mini patel` then no game. */
json_t *game_naming_read(const struct interaction *interaction, const struct phrase *words,
                         struct named_in_game *named);
