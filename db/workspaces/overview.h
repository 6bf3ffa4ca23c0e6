/* What the operator's subcommands show. */
#pragma once

#include "db/engine/db.h"

/* Why nothing could be stored now, or NULL. */
const char *db_storage_problem(struct db *db);

/* Takes a share's table locks, and gives the commit something to write. Leaves no row behind. */
void db_storage_rehearse(struct db *db);

struct workspace_overview {
    int64_t channels;
    int64_t shares;
    int64_t rooms;
    int64_t jobs;
    bool has_token;
};

struct workspace_overview db_workspace_overview(struct db *db, const char *team);

/* When the workspace removed the app, or 0. */
int64_t db_workspace_uninstalled_at(struct db *db, const char *team);

/* Columns: lane, jobs, failures, whether in doubt, and seconds to the next try (NULL during one).
 */
struct db_rows *db_channel_lanes(struct db *db, struct channel_key key);
int64_t db_channel_held_posts(struct db *db, struct channel_key key);
