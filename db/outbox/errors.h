/* The last thing that went wrong with a channel's work for Slack. */
#pragma once

#include "db/engine/channel_key.h"
#include "db/engine/db.h"

struct delivery_error {
    int64_t at;
    const char *kind; /* of the job */
    const char *method;
    const char *error;
};

/* Does nothing for a channel that has no game. */
void db_delivery_error_record(struct db *db, struct channel_key key, struct delivery_error error);

bool db_delivery_error_read(struct db *db, struct channel_key key, struct delivery_error *error);
