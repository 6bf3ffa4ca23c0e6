/* Writes the data as JSON. */
#pragma once

#include <stdio.h>

#include "db/export.h"
#include "server/game/game.h"

/* Either part of `filter` may be NULL, for all. */
void export_json(struct db *db, struct channel_key filter, int64_t now, FILE *out);

/* Whether the submission is on a card. */
bool export_is_counted(const struct game *game, const struct exported_submission *submission);
