/* `/wordle void` and `/wordle unvoid`, for the organiser and workspace admins. */
#pragma once

#include "server/inbound/command.h"

json_t *void_command(const struct interaction *interaction, const struct phrase *words);
json_t *unvoid_command(const struct interaction *interaction, const struct phrase *words);
