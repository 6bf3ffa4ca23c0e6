/* An import is its job, so it cannot seem to run after that has ended. */
#pragma once

#include "db/outbox/outbox.h"

/* The answer holds for as long as the channel is locked. */
bool db_import_is_queued(struct db *db, struct lane_key lane);
