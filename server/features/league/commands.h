/* What organisers do to the calendar and their own role, and what players say of their holidays. */
#pragma once

#include "server/inbound/command.h"

json_t *organiser_command(const struct interaction *interaction, const struct phrase *words);
json_t *end_round_command(const struct interaction *interaction, const struct phrase *words);

json_t *skip_command(const struct interaction *interaction, const struct phrase *words);
json_t *unskip_command(const struct interaction *interaction, const struct phrase *words);

json_t *away_command(const struct interaction *interaction, const struct phrase *words);
json_t *back_command(const struct interaction *interaction, const struct phrase *words);
