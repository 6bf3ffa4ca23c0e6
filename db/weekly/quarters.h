/* The champions of finished quarters. Writes need the channel's lock. */
#pragma once

#include "db/golf/records.h"

struct quarter {
    struct period days;           /* of the calendar */
    struct named_player *players; /* who top the matches' table */
    size_t player_count;
    struct id_list squads; /* the names of those that won most weeks */
};

struct quarters {
    const struct quarter *list; /* oldest first */
    size_t count;
};

/* Those that end on one of these days. */
struct quarters db_quarters(struct db *db, struct channel_key key, struct period days);
void db_quarter_save(struct db *db, struct channel_key key, const struct quarter *quarter);

void db_quarters_pass_on(struct db *db, const char *team, const char *player, const char *heir);
