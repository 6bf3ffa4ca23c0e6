/* All that decides the matches and the squads' contest in a run of weeks. */
#pragma once

#include "core/weekly/lineup.h"
#include "core/weekly/match.h"
#include "db/golf/channels.h"

/* The book's `today` is not set, and its days off are only those of announced rounds. */
struct weeks {
    struct scorebook book;
    struct matches matches;
    struct lineups lineups;
};

enum weeks_part {
    WEEKS_MATCHES,
    WEEKS_SQUADS,
    WEEKS_BOTH,
};

/* `days` runs from a Monday to a Sunday. The part that is not asked for is empty. */
struct weeks db_weeks(struct db *db, struct channel_key key, struct period days,
                      enum weeks_part part);

/* A book of no days, for its members' names. */
struct scorebook db_lineup_names(struct db *db, const char *team, const struct lineup *lineup);

/* One player's match in a week. The read is false if they have none, or a bye. */
struct db_rows *db_own_match_request(struct db *db, struct channel_key key, const char *player,
                                     int monday);
bool db_own_match_read(struct db_rows *rows, struct weeks *weeks);

/* The first and last Monday with a draw or a new lineup. The read is false if there is none. */
struct db_rows *db_weeks_span_request(struct db *db, struct channel_key key);
bool db_weeks_span_read(struct db_rows *rows, struct period *mondays);
