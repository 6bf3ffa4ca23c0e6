/* A workspace's life with the app, in many-workspace mode. */
#pragma once

#include "db/engine/db.h"

enum {
    INSTALLATION_KEPT_DAYS = 30 /* after an uninstall */
};

/* Stores a sealed token and resumes the channels. False while old data is being erased. */
bool installation_begin(struct db *db, const char *team, const char *sealed, int64_t now);
