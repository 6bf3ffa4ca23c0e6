/* Days, in the words of these commands. */
#pragma once

#include "core/text/reading.h"
#include "server/slack/message.h"

/* "Fri 25 Dec", or "Fri 25 Dec to Mon 4 Jan 2027". */
void days_add(struct buffer *text, int first, int last, int today);

/* The last day that can be planned. */
int days_a_year_ahead(int today);

/* Why typed days changed nothing. Each choice is a button that runs `command` with it. */
json_t *days_misread(const struct reading *reading, const char *command);
