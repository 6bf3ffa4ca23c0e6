#pragma once

#include "db/engine/db.h"

/* Makes every watched channel due, and owed a read of its history. Returns how many there are. */
int64_t db_channels_owe_check(struct db *db);
