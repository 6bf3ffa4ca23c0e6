/* `/wordle set`, and the buttons that do the same. */
#pragma once

#include "server/inbound/command.h"

json_t *set_command(const struct interaction *interaction, const struct phrase *words);
json_t *set_button(const struct interaction *interaction);
json_t *set_close_hole_button(const struct interaction *interaction);
