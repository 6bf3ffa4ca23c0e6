/* Which token speaks for a workspace. */
#pragma once

#include "db/db.h"
#include "server/app.h"

/* Adds the workspace's bot token to `token`. False if it has none. */
bool tokens_find(const struct app *app, struct db *db, const char *team, struct buffer *token);
