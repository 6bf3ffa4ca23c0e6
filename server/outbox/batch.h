/* One transaction: it stores what became of attempts, and claims more. Internal to the outbox. */
#pragma once

#include "server/outbox/attempt.h"

struct batch {
    const struct outbox *outbox;
    enum job_queue queue;
    struct attempt *ended; /* stays the caller's */
    int ended_count;
    int claim_limit;

    /* The rest is set by batch_commit(). */
    int64_t deadline_ms;
    bool slow;               /* if it failed, too slow to repeat for each halving */
    struct attempt *claimed; /* becomes the caller's, though only a commit gives it the leases */
    int claimed_count;
    bool claim_failed;
    bool queue_is_empty;
    int shortest_wait_ms; /* of the lanes that were told to wait, or 0 */
};

/*
 * Running out of time over the claimed jobs, or over an attempt that locks rows, is DB_FAILED: the
 * job may be the cause, and would then hold its queue for ever.
 */
enum db_status batch_commit(struct batch *batch);

/* For a failed batch of one attempt, ended or claimed: makes its job wait. */
enum db_status batch_put_off(const struct batch *batch);
