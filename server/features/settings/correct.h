/* /wordle correct */
#pragma once

#include "core/text/phrase.h"
#include "server/inbound/interactions.h"

/* Of the buttons for a day with several readings. Their value is the command in full. */
#define CORRECT_ACTION_PREFIX "correct:"

json_t *correct_command(const struct interaction *interaction, const struct phrase *words);
json_t *correct_button(const struct interaction *interaction);
