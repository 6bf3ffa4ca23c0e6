/* All that changes the squads. */
#pragma once

#include "core/weekly/lineup.h"
#include "server/game/game.h"
#include "server/inbound/interactions.h"

#define SQUADS_MAKE_ACTION "weekly:make"
#define SQUADS_DEED "change the teams"

enum squads_verb {
    SQUADS_ADD,
    SQUADS_REMOVE,
    SQUADS_JOIN,
};

enum {
    SQUADS_BY_ZONE = 0 /* in place of a number of squads */
};

/* For a command's `run`. `text` is what follows the verb, and `count` is at most SQUADS_MAX. */
json_t *squads_edit(const struct interaction *interaction, enum squads_verb verb, const char *text);
json_t *squads_make(const struct interaction *interaction, int count);

/* For the button that agrees to proposed squads. */
json_t *squads_confirm(const struct interaction *interaction);

/* For the setting. Returns the Monday from which it applies. */
int squads_switch(struct game *game, bool on);

/* The latest lineup, dated as a change made now would be, with room for more members. */
struct lineup squads_open(const struct game *game, size_t room);
void squads_save_and_turn_on(struct game *game, struct lineup *lineup);
