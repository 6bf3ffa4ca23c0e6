/* The time zones that Postgres knows, and those of a channel's players. */
#pragma once

#include "core/golf/settings.h"
#include "db/engine/db.h"

/*
 * `UTC` and the names with a slash, in order; none if the transaction has failed. Postgres reads a
 * file for each, so they are asked for once and last as long as the process.
 */
struct zones db_zones(struct db *db);

struct zone_spread {
    int ahead;
    int behind;
};

/*
 * How many players' clocks differ from those of `zone` at that instant. `others` has the zones of
 * more people to count, with spaces between.
 */
struct zone_spread db_zone_spread(struct db *db, struct channel_key key, const char *zone,
                                  int64_t instant, const char *others);
