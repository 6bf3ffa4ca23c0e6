/* Players who have left a channel. */
#pragma once

#include "db/engine/db.h"

/* Of a share. An organiser's correction or file says nothing of where its player is. */
#define IS_OWN_POST "NOT corrected AND imported_at IS NULL"

/* Stores nothing about someone of whom the channel has no record. */
void db_departure_add(struct db *db, struct channel_key key, const char *player, int64_t at);

/* They were in the channel at that instant. */
void db_departure_end(struct db *db, struct channel_key key, const char *player, int64_t at);

/* False again once they have shared there, even if no event told of their return. */
bool db_has_departed(struct db *db, struct channel_key key, const char *player);

/* Whether they have posted a score there themselves since that instant. */
bool db_has_shared_since(struct db *db, struct channel_key key, const char *player, int64_t since);

void db_departures_forget(struct db *db, const char *team, const char *player);
