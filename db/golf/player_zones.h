/* Where a channel's players are, by their Slack profiles. */
#pragma once

#include "db/golf/channels.h"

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
