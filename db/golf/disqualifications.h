/* The days for which players are disqualified. Writes need the channel's lock. */
#pragma once

#include "core/golf/period.h"
#include "db/engine/db.h"

/* For other statements, with a channel in `a` and a player in `p`: what db_get_periods() reads. */
#define DISQUALIFIED_DAYS                                                                          \
    "ARRAY (SELECT unnest(ARRAY[first_day, last_day]) FROM disqualifications"                      \
    " WHERE team = a.team AND player = p.player AND channel = a.channel)"
struct periods db_get_periods(const struct db_rows *rows, int column);

/* Whether a row of `shares` is of such a day, which its column `disqualified` repeats. */
#define OF_THE_SHARE                                                                               \
    "d.team = shares.team AND d.player = shares.player AND d.channel = shares.channel"
#define SHARE_IS_DISQUALIFIED                                                                      \
    "(SELECT count(*) > 0 FROM disqualifications d WHERE " OF_THE_SHARE                            \
    " AND shares.puzzle BETWEEN first_day AND last_day)"

/* And for whether it is of a round that such a day has cost its player, as of the last tally. */
#define SHARE_IS_OF_LOST_ROUND                                                                     \
    "EXISTS (SELECT FROM disqualifications d, LATERAL (SELECT FROM rounds r, unnest(puzzles) hole" \
    "  WHERE r.team = d.team AND r.channel = d.channel AND hole >= first_day"                      \
    "  AND hole <= d.last_day"                                                                     \
    "  AND shares.puzzle BETWEEN puzzles[1] AND coalesce(r.last_day, shares.puzzle) LIMIT 1) lost" \
    " WHERE " OF_THE_SHARE ")"

void db_disqualify(struct db *db, struct channel_key key, const char *player, struct period days);
void db_reinstate(struct db *db, struct channel_key key, const char *player);

/* After a restore, sets `disqualified` on the channel's shares. */
void db_disqualified_shares_mark(struct db *db, struct channel_key key);
