/* What organisers do to the calendar and their own role, and what players say of their holidays. */
#pragma once

#include "core/text/reading.h"
#include "server/inbound/command.h"

json_t *organiser_command(const struct interaction *interaction, const struct phrase *words);
json_t *end_round_command(const struct interaction *interaction, const struct phrase *words);

json_t *skip_command(const struct interaction *interaction, const struct phrase *words);
json_t *unskip_command(const struct interaction *interaction, const struct phrase *words);

json_t *away_command(const struct interaction *interaction, const struct phrase *words);
json_t *back_command(const struct interaction *interaction, const struct phrase *words);

/* "Fri 25 Dec", or "Fri 25 Dec to Mon 4 Jan 2027". */
void days_add(struct buffer *text, int first, int last, int today);

/* The last day that can be planned. */
int days_a_year_ahead(int today);

/* Why typed days changed nothing. Each choice is a button that runs `command` with it. */
json_t *days_misread(const struct reading *reading, const char *command);
