/* Players' days away, and who has been told of days off. Writes need the channel's lock. */
#pragma once

#include "core/golf/away.h"
#include "db/golf/channels.h"

struct player_leaves {
    const char *player;
    const struct leave *leaves; /* oldest first */
    size_t count;
};

struct player_leaves db_leaves_of(struct db *db, struct channel_key key, const char *player);

/* Everyone's that reach into these days. Returns how many players have any. */
size_t db_leaves_within(struct db *db, struct channel_key key, struct period days,
                        const struct player_leaves **read);

/* For other statements: rows of a player and a leave, in order of player. Returns how many. */
size_t db_leaves_read(struct db *db, struct db_rows *rows, const struct player_leaves **read);

void db_leave_add(struct db *db, struct channel_key key, const char *player,
                  const struct leave *leave);

/* Stores `back_day` and `back_seen` of a leave that had none. One that never took effect goes. */
void db_leave_end(struct db *db, struct channel_key key, const char *player,
                  const struct leave *leave);

void db_leaves_forget(struct db *db, const char *team, const char *player);

/* Records that the player is told what a day off means. False if this transaction has already. */
bool db_day_off_note_add(struct db *db, struct channel_key key, const char *player);
