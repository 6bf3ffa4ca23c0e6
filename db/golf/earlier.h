/* What earlier rounds need besides rounds.h and cups.h. Writes need the channel's lock. */
#pragma once

#include "db/golf/channels.h"

/* Sets those that shape a round, but for the time zone, and `cup`. False if none are stored. */
bool db_earlier_settings(struct db *db, struct channel_key key, struct settings *settings);
void db_earlier_settings_add(struct db *db, struct channel_key key,
                             const struct settings *settings);

/* Only if the channel has no earlier round left. Returns whether that was so. */
bool db_earlier_settings_drop(struct db *db, struct channel_key key);

/* The days before `until` on which someone has a score. */
struct day_list db_earlier_days(struct db *db, struct channel_key key, int until);

/* Deletes the earlier rounds and their Cups. */
void db_earlier_clear(struct db *db, struct channel_key key);

struct earlier_counts {
    int rounds;
    int cups; /* that have a champion */
};
struct earlier_counts db_earlier_counts(struct db *db, struct channel_key key);
