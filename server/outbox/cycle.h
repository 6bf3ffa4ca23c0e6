/* One transaction of a clerk: it settles attempts and claims more. Internal to server/outbox/. */
#pragma once

#include "server/outbox/attempt.h"
#include "server/outbox/handover.h"

struct cycle {
    const struct outbox *outbox;
    enum job_queue queue;
    struct attempt *settling;  /* stays the caller's */
    struct handed_job *handed; /* as does this; it counts towards the limit */
    int claim_limit;

    /* The outcome. */
    struct attempt *claimed; /* becomes the caller's */
    bool queue_is_empty;
    int shortest_wait_ms; /* of the lanes that were told to wait, or 0 */

    struct attempt *culprit; /* the cycle's own */
};

/* A job whose planning fails the transaction is made to wait, so that the next claim lacks it. */
enum db_status cycle_commit(struct cycle *cycle);
