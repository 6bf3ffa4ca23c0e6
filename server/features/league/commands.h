/* What officials do to the calendar and their own role, and what players say of their holidays. */
#pragma once

#include "server/inbound/command.h"

/* The start of the action_id of a button whose value is what follows the command. */
#define SKIP_ACTION "league:skip"
#define UNSKIP_ACTION "league:unskip"
#define AWAY_ACTION "league:away"

json_t *organiser_command(const struct interaction *interaction, const struct phrase *words);
json_t *end_round_command(const struct interaction *interaction, const struct phrase *words);

json_t *skip_command(const struct interaction *interaction, const struct phrase *words);
json_t *unskip_command(const struct interaction *interaction, const struct phrase *words);
json_t *skip_button(const struct interaction *interaction);
json_t *unskip_button(const struct interaction *interaction);

json_t *away_command(const struct interaction *interaction, const struct phrase *words);
json_t *back_command(const struct interaction *interaction, const struct phrase *words);
json_t *away_button(const struct interaction *interaction);
