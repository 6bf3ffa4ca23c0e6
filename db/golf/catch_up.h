#pragma once

#include "db/engine/db.h"
#include "db/outbox/outbox.h"

/* A `check_day` that asks for a check however long the channel has been quiet. */
#define CHANNEL_CHECK_OWED 0

/* Makes every channel that the bot is in due, and owed a check. Returns how many there are. */
int64_t db_channels_owe_check(struct db *db);

/* Whether a channel's lane of checks holds one besides that job. */
bool db_has_another_check(struct db *db, struct lane_key lane, int64_t job);
