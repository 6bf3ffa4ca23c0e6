/* The dumps in WORDLE_GOLF_BACKUPS, which only their owner can read. */
#pragma once

#include "db/engine/dump.h"
#include "db/engine/migrate.h"
#include "server/base/config.h"

/* Blocks. `occasion` ends the file's name. Adds its path to `report`, or why there is none. */
enum dump_outcome backups_take(const struct config *config, const char *occasion,
                               struct buffer *report);

/* Takes one unless today has its nightly one, and then prunes. Logs. For one thread only. */
void backups_take_nightly(const struct config *config);

/* db_migrate(), but not before a backup has been taken if they are on. For one thread only. */
enum schema_state backups_migrate(const struct config *config, struct buffer *report);

/* When the newest was written, in real time, or 0. */
int64_t backups_newest(const char *directory);
