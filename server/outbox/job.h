/*
 * A job is work for Slack that outlives a crash. Its kind says which call to make next and what to
 * do with the answer; waiting, retrying and doubt are handled for all kinds alike.
 */
#pragma once

#include "db/outbox/outbox.h"
#include "server/base/config.h"
#include "server/slack/call.h"

/* Each has its own workers, so that slow work never holds up a reply. The numbers are stored. */
enum job_queue {
    QUEUE_URGENT = 0,     /* what people wait for */
    QUEUE_BACKGROUND = 1, /* reads */
    QUEUE_HEAVY = 2,      /* work for this machine's processors */
    QUEUE_RECOUNTS = 3,   /* long transactions */
    QUEUE_FILES = 4,      /* imports, whose transactions are longer still */
    QUEUE_COUNT,
};

/* The longest that the `digest` of a job in QUEUE_FILES may take. Its lease allows for it. */
enum {
    FILE_DIGEST_MS = 30000
};

enum job_step {
    JOB_DONE,
    JOB_CONTINUE, /* store the payload, and prepare another call */
};

struct job;

/* What the outbox is given at start. */
struct outbox {
    const struct config *config;
    struct db_pool *pool;
    struct slack_client *slack;
    const struct job_kind *const *kinds; /* ends with NULL */
    /* A post is given up through no fault of its own. May lock rows, and call post_hold(). */
    void (*on_undelivered_post)(struct db *db, struct job *job);
};

struct job {
    const struct outbox *outbox;
    const struct job_kind *kind; /* NULL if only a newer version knows it */
    struct lease lease;
    int64_t id;
    int64_t queued_at;
    int64_t sent_at; /* no call of it that is in doubt began earlier */
    bool yields;
    int64_t claimed_at; /* game time, as is `now` */
    int64_t now;
    struct lane_state state;
    json_t *payload;
    struct slack_call call;
    void *digested; /* see `digest` */

    /*
     * Set by `prepare` for a call that must not be repeated when it may have taken effect. A
     * chat.postMessage without it needs a metadata key, by which history is searched instead.
     */
    bool at_most_once;

    /* Set by `prepare` when the call would tell nothing new: `finish` runs with no reply. */
    bool skips_call;

    /* Set with JOB_CONTINUE, to wait before the next call. Negative goes ahead of other lanes. */
    int wait_ms;
};

/* The hooks that take a `db` run in a transaction, which may be repeated. */
struct job_kind {
    const char *name; /* stored, so never renamed */
    enum job_queue queue;
    const char *follow_up_lane; /* only for a kind that can be a post's follow-up */
    int failures_max;           /* 0 for the usual number */

    /* Though in the background, someone waits for it: it goes first when a rate limit ends. */
    bool awaited;

    /* Optional, for jobs that yield: takes in the payload of one that waits behind it, or not. */
    bool (*absorb)(struct job *job, const json_t *other);

    /* Sets `call.method` and `call.args`. With no method the job is done. Must take no locks. */
    void (*prepare)(struct db *db, struct job *job);

    /* Optional: slow work between the claim and the call. False gives the job up. */
    bool (*work)(struct job *job);

    /* Optional: slow work between a call that went well and `finish`. Returns `digested`. */
    void *(*digest)(struct job *job);
    void (*release_digested)(void *digested);

    /* Optional. After a post that was found in history, `reply` is that message: both have `ts`. */
    enum job_step (*finish)(struct db *db, struct job *job, const json_t *reply);
    bool finish_locks; /* `finish` locks rows, so it needs a transaction to itself */

    /* Optional: `call.ending` and `call.error` say why. May lock rows, and may choose to go on. */
    enum job_step (*abandon)(struct db *db, struct job *job);
};

/* The `prepare` of a kind whose work is all in Postgres. */
void job_prepare_no_call(struct db *db, struct job *job);

/* Takes over `payload`. */
void job_enqueue(struct db *db, const struct job_kind *kind, struct lane_key lane, json_t *payload,
                 int64_t now);

/* The same, but a job that `yields` lets the lane's other jobs go first once it has waited. */
void job_enqueue_maybe_yielding(struct db *db, const struct job_kind *kind, struct lane_key lane,
                                json_t *payload, int64_t now, bool yields);

#define JOB_EXPIRES_AT "expires_at"

/* A job with this payload is dropped if it is still waiting then. 0 is never. */
void job_set_expiry(json_t *payload, int64_t expires_at);
bool job_has_expired(const struct job *job);

/* If `finish` fails in Postgres once more, the job is dropped: time to tell whoever waits. */
bool job_is_on_last_try(const struct job *job);

const struct job_kind *job_kind_named(const struct outbox *outbox, const char *name);

struct channel_key job_channel(const struct job *job);

/* Whether the call that it has prepared is a chat.postMessage. */
bool job_is_post(const struct job *job);
