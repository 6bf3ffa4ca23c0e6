/* Commands that come as messages: in a direct message, or after a mention of the bot. */
#pragma once

#include "server/game/pass.h"
#include "server/inbound/arrival.h"

/* The `take` of an event type "message". Chat is answered without the database. */
void spoken_take_message(struct arrival *arrival);

/* A sweep: forgets the messages that are too old to be run. */
bool spoken_sweep(struct db *db, struct sweep_batch *batch);
