/* Erases a person from a workspace's data. Their scores stay, as an anonymous player's. */
#pragma once

#include "db/engine/db.h"

void erase_person(struct db *db, const char *team, const char *user, int64_t now);
