/* How often each player has found the word in a channel's rooms. */
#pragma once

#include "db/engine/db.h"

int db_room_wins(struct db *db, struct channel_key key, const char *player);

void db_room_win_add(struct db *db, struct channel_key key, const char *player);

void db_room_wins_erase(struct db *db, const char *team, const char *player);
