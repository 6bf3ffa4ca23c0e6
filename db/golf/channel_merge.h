/* Joins two games that turn out to be of one channel. */
#pragma once

#include "db/engine/db.h"

/*
 * Gives the channel the rows of `newer`, in whatever tables, except its shares, its settings and
 * what follows from those. Both must be locked. Returns the first day of a disqualification that
 * it gained, or INT_MAX.
 */
int db_channel_merge(struct db *db, struct channel_key key, const char *newer);

/* Before a merge, takes back what the newer game's organisers ruled. */
void db_channel_undo_rulings(struct db *db, struct channel_key key);
