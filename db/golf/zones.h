/* The time zones that Postgres knows. */
#pragma once

#include "core/golf/settings.h"
#include "db/engine/db.h"

/* `UTC` and the names with a slash, in order. Slow: Postgres reads a file for each. */
struct zones db_zones(struct db *db);
