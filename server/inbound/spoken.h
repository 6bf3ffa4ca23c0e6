/* Commands that come as messages: in a direct message, or after a mention of the bot. */
#pragma once

#include "db/engine/db.h"
#include "server/inbound/arrival.h"

/* The `take` of an event type "message". Chat is answered without the database. */
void spoken_take_message(struct arrival *arrival);

/* A ticker_sweep: forgets the messages that are too old to be run. */
bool spoken_sweep(struct db *db, const struct config *config, int64_t now);
