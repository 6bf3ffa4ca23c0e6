/* A command that names a player, and perhaps a side game before or after them. */
#pragma once

#include "core/side/games.h"
#include "server/inbound/naming.h"

struct named_in_game {
    struct named who;
    const struct side_game *side; /* or NULL */
    char rest[PHRASE_SIZE];       /* the other words */
};

/* As naming_read(), from word 1 on. Mini Patel is a player, and `mini patel` then no game. */
json_t *game_naming_read(const struct interaction *interaction, const struct phrase *words,
                         struct named_in_game *named);
