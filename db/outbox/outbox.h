/*
 * Work for Slack, committed with the change that caused it.
 *
 * A lane's row is its lock. Adding and completing jobs both take it, so a lane's jobs are numbered
 * in commit order and an emptied lane cannot lose a job that is being added.
 */
#pragma once

#include "db/engine/channel_key.h"
#include "db/engine/db.h"

struct lane_key {
    const char *team;
    const char *channel; /* "" for work that concerns no channel */
    const char *name;
};

/* How the first job of a lane has fared. */
struct lane_state {
    bool in_doubt;
    int failures;
    int doubts;
};

struct claimed_job {
    struct lane_key lane;
    struct lane_state state;
    int64_t id;
    const char *kind; /* NULL if the lane turned out to be empty */
    const char *payload;
    int64_t queued_at;
    const char *pauses;           /* JSON: the milliseconds left for each paused method; or NULL */
    struct db_rows *installation; /* the claimer's request for the workspace's token */
};

struct lease {
    struct lane_key lane;
    int64_t token;
};

/* The job exists only from the commit on. */
void db_outbox_add(struct db *db, struct lane_key lane, int queue, const char *kind,
                   const char *payload, int64_t now);

bool db_lane_has_jobs(struct db *db, struct lane_key lane);

/* Leases up to `limit` ready lanes, and returns how many, each with its first job. */
size_t db_outbox_claim(struct db *db, int queue, int limit, int64_t token, int lease_ms,
                       struct claimed_job **jobs);

/*
 * Locks leased lanes, which must come before the three functions below. Has a row if the lease
 * still holds; if it does not, they do nothing.
 */
struct db_rows *db_lease_lock(struct db *db, struct lease lease);

/* Deletes the job and frees its lane. */
void db_outbox_complete(struct db *db, struct lease lease, int64_t id);

/* Frees the lane, to take up the same job after a wait. */
void db_outbox_postpone(struct db *db, struct lease lease, struct lane_state state, int wait_ms);

/* Stores the progress of a job that takes several calls. Comes before db_outbox_postpone(). */
void db_outbox_rewrite(struct db *db, struct lease lease, int64_t id, const char *payload,
                       int64_t now);

void db_outbox_pause(struct db *db, const char *team, const char *method, int wait_ms);
void db_outbox_prune_pauses(struct db *db);

/* Readdresses the jobs of a channel that has a new id. */
void db_outbox_move(struct db *db, struct channel_key key, const char *new_channel);

/* Keeps a post for when the bot is back in the channel. */
void db_post_hold(struct db *db, struct channel_key key, int64_t id, const char *payload);

/* Removes the held posts. Column 0 of the rows is their payloads, oldest first. */
struct db_rows *db_posts_release(struct db *db, struct channel_key key);
