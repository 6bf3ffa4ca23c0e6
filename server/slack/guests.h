/* Lets any message mention a guest, whom Slack does not know. */
#pragma once

#include "db/engine/db.h"
#include "server/base/json.h"

/* Takes over `message`, which may be NULL, and returns it with names for such mentions. */
json_t *guests_named(struct db *db, const char *team, json_t *message);
