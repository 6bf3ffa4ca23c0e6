/* What follows when a room changes: it is stored, and Slack hears of it. */
#pragma once

#include "db/rooms/rooms.h"
#include "db/workspaces/erasures.h"
#include "server/game/pass.h"

/* The room must be locked. Does nothing unless `outcome` says that it changed. */
void change_commit(struct db *db, struct stored_room *stored, const struct room_outcome *outcome,
                   int64_t now);

/* Locks a room and enforces its deadline. NULL if there is no such room. */
struct stored_room *change_catch_up(struct db *db, struct room_key key, int64_t now);

/* The hooks of server/inbound/feature.h. */
bool change_sweep(struct db *db, struct sweep_batch *batch);
void change_forget(struct db *db, const struct erasure *erasure);
