/* The workspaces that added the app. Tokens come and go sealed, as hexadecimal text. */
#pragma once

#include "db/engine/db.h"

/* A request and its read are separate so that the requests for many workspaces travel together. */
struct db_rows *db_installation_request(struct db *db, const char *team);

/* The sealed token, or NULL if the workspace is not installed. */
const char *db_installation_read(struct db_rows *rows);

/* False if the workspace's old data is being erased. */
bool db_installation_save(struct db *db, const char *team, const char *sealed, int64_t now);

/*
 * Drops the token and silences the channels. False, with nothing done, for a workspace that is
 * unknown, is already uninstalled, or was installed after `happened_at`.
 */
bool db_installation_end(struct db *db, const char *team, int64_t happened_at, int64_t now);

/* Drops the token, silences the channels, and bars an installation until the erasure has ended. */
void db_installation_condemn(struct db *db, const char *team, int64_t now);

/* Does nothing if the stored token is no longer `old`. */
void db_installation_reseal(struct db *db, const char *team, const char *old, const char *sealed);

/* Locks a workspace that was uninstalled before `instant`, for erasure. NULL if there is none. */
const char *db_installation_lock_expired(struct db *db, int64_t instant, int skip);

/* Erases a batch of that workspace's data. True once nothing is left, its installation included. */
bool db_installation_erase(struct db *db, const char *team);

/* Columns: team and sealed token, oldest installation first. */
struct db_rows *db_installations_list(struct db *db);

/* Column 0: the workspaces with channels, apart from those that were uninstalled. */
struct db_rows *db_playing_teams(struct db *db);

/* False if the state was spent before. */
bool db_state_spend(struct db *db, const char *state, int64_t expires_at);
void db_states_prune(struct db *db, int64_t expired_before);
