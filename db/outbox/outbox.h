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
    const char *pauses;           /* JSON: the milliseconds left for each paused method; or NULL */
    struct db_rows *installation; /* the claimer's request for the workspace's token */
};

struct claim_terms {
    int queue;
    int limit;
    int64_t token;
    int lease_ms;
    int64_t now;
    int64_t overtake_by; /* a job that yields is overtaken if it was queued by then */
    int64_t gather_by;   /* and comes with its followers if it and they were queued by then */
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

/* Taken up if the job is the first of its lane and its workspace has no pause. Zeroed for none. */
struct lease_offer {
    int64_t token; /* unique to the job */
    int lease_ms;
};

struct added_job {
    struct db_rows *lease;
    struct db_rows *id;
};

/* The job exists only from the commit on, and gets its id then. */
struct added_job db_outbox_add(struct db *db, struct lane_key lane, int queue,
                               struct stored_job job, struct lease_offer offer);

/* Once the transaction has ended: the job's id if it was committed under the lease, or else 0. */
int64_t db_outbox_leased_id(struct added_job added);

/* Locks a lane, even one whose making is still being committed. Roll back if it is not held. */
void db_lane_await(struct db *db, struct lane_key lane);

bool db_lane_has_jobs(struct db *db, struct lane_key lane);

/* Leases ready lanes, each with its first job. */
struct claim_result db_outbox_claim(struct db *db, struct claim_terms terms);

/* Deletes a follower, in the claim's transaction. */
void db_outbox_absorb(struct db *db, struct lane_key lane, int64_t id);

/* Makes a ready lane wait, after a claim of it was rolled back. */
void db_outbox_set_back(struct db *db, struct lane_key lane, int failures, int wait_ms);

/*
 * Locks leased lanes, which must come after any job is added and before the four functions below.
 * Each result has a row if its lease still holds; if it does not, they change nothing.
 */
struct db_rows **db_leases_lock(struct db *db, const struct lease *leases, size_t count);

/* Has a row, with the payload, unless the job has been deleted. */
struct db_rows *db_outbox_request_payload(struct db *db, struct lane_key lane, int64_t id);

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
