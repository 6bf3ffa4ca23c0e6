/* Reads `correct`, `void`, `unvoid`, `disqualify` and `reinstate`. */
#pragma once

#include "server/inbound/command.h"

/* Of the buttons for days with several readings. Their value is the command in full. */
#define RETYPE_ACTION_PREFIX "correct:"

json_t *ruling_command(const struct interaction *interaction, const struct phrase *words);
json_t *ruling_retype_button(const struct interaction *interaction);

/* The button on a note that counts its share after all. */
json_t *ruling_count_button(const struct interaction *interaction);
