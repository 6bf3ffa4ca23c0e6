/* `/wordle void` and `/wordle unvoid`, for the organiser and workspace admins. */
#pragma once

#include "server/inbound/command.h"

json_t *void_command(const struct interaction *interaction, const struct phrase *words);
json_t *unvoid_command(const struct interaction *interaction, const struct phrase *words);

/* The button on a note that counts its share after all. */
json_t *count_button(const struct interaction *interaction);
