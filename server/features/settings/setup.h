/* `/wordle setup`: opens the form, and saves it. */
#pragma once

#include "server/inbound/command.h"
#include "server/inbound/game_action.h"

/* NULL if the user may change settings, perhaps because doing so makes them the organiser. */
json_t *setup_refusal(struct game_action *action, bool *takes_role);

json_t *setup_command(const struct interaction *interaction, const struct phrase *words);
json_t *setup_open_button(const struct interaction *interaction);
json_t *setup_recipe_button(const struct interaction *interaction);
json_t *setup_save(const struct interaction *interaction);

void setup_add_to_home(struct message *message, const struct game *game, const char *player);
