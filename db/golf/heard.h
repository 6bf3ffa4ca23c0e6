/* The messages that were lately run as commands. */
#pragma once

#include "db/engine/channel_key.h"
#include "db/engine/db.h"

/* Whether the delivery that arrived at `heard_at` is the message's first. May be asked again. */
bool db_heard_first(struct db *db, struct channel_key key, const char *ts, int64_t heard_at);

void db_heard_prune(struct db *db, int64_t before);
