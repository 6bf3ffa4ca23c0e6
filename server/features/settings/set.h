/* `/wordle set`, and the buttons that do the same. */
#pragma once

#include "server/inbound/command.h"
#include "server/inbound/game_action.h"

/* NULL if the user may change settings, perhaps because doing so makes them the organiser. */
json_t *set_refusal(struct game_action *action, bool *takes_role);

json_t *set_command(const struct interaction *interaction, const struct phrase *words);
json_t *set_button(const struct interaction *interaction);
json_t *set_close_hole_button(const struct interaction *interaction);
