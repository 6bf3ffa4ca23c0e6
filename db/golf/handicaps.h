/* Handicaps, from the scores of any age. */
#pragma once

#include "core/golf/handicap.h"
#include "db/golf/channels.h"

/* One for each of the players, as of the end of `day`. */
const struct handicap *db_handicaps(struct db *db, struct channel_key key, struct id_list players,
                                    int day);
