/*
 * Work for Slack, committed with the change that caused it.
 *
 * A lane's row is its lock. Adding and completing jobs both take it, so a lane's jobs are numbered
 * in commit order and an emptied lane cannot lose a job that is being added.
 *
 * Against deadlock, a transaction locks its lanes last, in one sorted pass, and only then their
 * jobs.
 */
#pragma once

#include "db/engine/db.h"

struct lane_key {
    const char *team;
    const char *channel; /* "" for work that concerns no channel */
    const char *name;
};
#define LANE_ARGS(lane) DB_KEY(lane), db_text((lane).name)

/* How the first job of a lane has fared. */
struct lane_state {
    bool in_doubt;
    int failures;
    int doubts;
    int store_failures; /* towards dropping a job whose outcome cannot be stored */
};

struct stored_job {
    int64_t id;
    const char *kind;
    const char *payload;
    int64_t queued_at;
    bool yields; /* once it has waited, jobs that do not yield go first */
};

struct claimed_job {
    struct lane_key lane;
    struct lane_state state;
    int64_t sent_at;              /* no call that is in doubt began earlier; or 0 */
    struct stored_job job;        /* has no kind if the lane turned out to be empty */
    struct stored_job *followers; /* if the job yields and is old: some of the same behind it */
    size_t follower_count;
    const char *pauses; /* JSON: the milliseconds left for each paused method */
};

struct claim_terms {
    int queue;
    int limit;
    int64_t token;
    int lease_ms;
    int64_t now;
    int64_t overtake_by; /* a job that yields is overtaken if it was queued by then */
    int64_t merge_by;    /* and comes with its followers if it and they were queued by then */
};

struct claim_result {
    struct claimed_job *jobs;
    size_t count;
    bool queue_is_empty; /* no job is waiting or under way, on any replica */
};

struct lease {
    struct lane_key lane;
    int64_t token;
};

/* The job exists only from the commit on, and gets its id then. */
void db_outbox_add(struct db *db, struct lane_key lane, int queue, struct stored_job job);

bool db_lane_has_jobs(struct db *db, struct lane_key lane);
bool db_lane_has_other_jobs(struct db *db, struct lane_key lane, int64_t id);

/* Leases ready lanes, each with its first job. After a failure, those it had leased by then. */
struct claim_result db_outbox_claim(struct db *db, struct claim_terms terms);

/* Deletes a follower, in the claim's transaction. */
void db_outbox_absorb(struct db *db, struct lane_key lane, int64_t id);

/*
 * Keeps a lease from being taken until the transaction ends. False if it is lost already. This is
 * out of the order of locks, so only for a transaction that limits its waits for them.
 */
bool db_lease_pin(struct db *db, struct lease lease);

/*
 * Locking leased lanes comes after any job is added. Once the last has been asked for, each must be
 * checked, and the transaction rolled back if its lease is lost.
 */
void db_lane_lock(struct db *db, struct lane_key lane);

/* Has a row if the lease holds. Column 0 is the job's payload, or NULL if there is no such job. */
struct db_rows *db_lease_check(struct db *db, struct lease lease, int64_t id);

/* These three need the lane's lock. The first deletes the job and frees its lane. */
void db_outbox_complete(struct db *db, struct lane_key lane, int64_t id);

/* Frees the lane, to take up the same job after a wait. */
void db_outbox_postpone(struct db *db, struct lane_key lane, struct lane_state state, int wait_ms);

/* Stores the progress of a job that takes several calls. */
void db_outbox_rewrite(struct db *db, struct lane_key lane, int64_t id, const char *payload,
                       int64_t queued_at);

/* Makes a lane wait whose claim was rolled back, unless someone has claimed it since. */
void db_outbox_put_off(struct db *db, struct lane_key lane, int failures, int wait_ms);

void db_outbox_pause(struct db *db, const char *team, const char *method, int wait_ms);
void db_outbox_prune_pauses(struct db *db);

/* Readdresses the jobs of a channel that has a new id. */
void db_outbox_move(struct db *db, struct channel_key key, const char *new_channel);

/* Keeps a post for when the bot is back in the channel. */
void db_post_hold(struct db *db, struct channel_key key, int64_t id, const char *payload);

/* Removes the held posts. Column 0 of the rows is their payloads, oldest first. */
struct db_rows *db_posts_release(struct db *db, struct channel_key key);
