/* Jobs and held posts, for those who must read or change them while they wait. */
#pragma once

#include "db/outbox/outbox.h"

struct unsent {
    struct lane_key lane; /* a held post's has no name */
    int64_t id;
    const char *payload;
};

/*
 * `channels` are ids with a space between, and an empty one for work that concerns no channel.
 * Locking their lanes comes before the reading of any job that will be changed. A worker whose call
 * is under way goes on from the changed job.
 */
void db_unsent_lock(struct db *db, const char *team, const char *channels);
size_t db_unsent_read_channels(struct db *db, const char *team, const char *channels,
                               struct unsent **unsent);

/* The channels with a job or a held post whose payload has that text. */
const char *db_unsent_channels_with(struct db *db, const char *team, const char *text);

/* A workspace's jobs in the lanes of this name. */
size_t db_unsent_read(struct db *db, const char *team, const char *lane, struct unsent **unsent);

/* Reads the lane's first job, if that may have taken effect or is under way. */
bool db_unsent_read_doubtful(struct db *db, struct lane_key lane, struct unsent *unsent);

/* A lane that is left empty goes when it is next claimed. */
void db_unsent_delete(struct db *db, const struct unsent *unsent);

/* Does nothing if the payload has changed since it was read. */
void db_unsent_rewrite(struct db *db, const struct unsent *unsent, const char *payload);

/* Deletes a workspace's lanes that have this ending, with their jobs. A pinned one is emptied. */
void db_unsent_drop_lanes(struct db *db, const char *team, const char *ending);
