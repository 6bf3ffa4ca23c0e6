/* The time zones that Postgres knows. */
#pragma once

#include "core/golf/settings.h"
#include "db/engine/db.h"

/*
 * `UTC` and the names with a slash, in order; none if the transaction has failed. Postgres reads a
 * file for each, so they are asked for once and last as long as the process.
 */
struct zones db_zones(struct db *db);
