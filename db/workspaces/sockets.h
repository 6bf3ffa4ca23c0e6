/* The Socket Mode connections of all replicas. One that is not renewed for 3 minutes is over. */
#pragma once

#include "db/engine/db.h"

/* Records that a connection is open, or about to be, and returns how many are. */
int db_socket_renew(struct db *db, int64_t id);
void db_socket_end(struct db *db, int64_t id);

/* The app's connections that were not ours, as of the newest greeting. */
void db_socket_strangers_save(struct db *db, int64_t id, int strangers);
int db_socket_strangers(struct db *db);
