/* What the bot and the command line say about a file's import. */
#pragma once

#include "server/features/import/storing.h"
#include "server/slack/message.h"

/* A preview's two parts, in plain lines. The operator sees every name, with its id. */
void wording_add_findings(struct message *message, const struct import_effect *effect,
                          bool for_operator);
void wording_add_changes(struct message *message, const struct import_effect *effect);

/* The channel's one line. `organiser` is NULL for the operator. */
json_t *wording_imported(const struct import_effect *effect, const char *organiser);

/* "1,200 scores" */
void wording_add_scores(struct buffer *text, int count);
