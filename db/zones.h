/* The time zones that Postgres knows. */
#pragma once

#include "core/settings.h"
#include "db/db.h"

/* `UTC` and the names with a slash, in order. Slow: Postgres reads a file for each. */
struct zones db_zones(struct db *db);
