/* What becomes of an attempt. Internal to server/outbox/. */
#pragma once

#include "server/outbox/attempt.h"

/* What to write once the lane is locked. */
struct job_outcome {
    bool complete;
    bool rewrite;
    bool progressed; /* resets the job's age */
    bool copied;     /* the payload may have gone elsewhere */
    int wait_ms;
};

/* Whether its hooks lock rows, so that it needs a transaction to itself. */
bool outcome_locks_rows(const struct attempt *attempt);

/* Runs the kind's hooks, which lock their rows before any lane is locked. */
struct job_outcome outcome_decide(struct db *db, struct attempt *attempt, int64_t now);

/* Once the lane is locked. Returns what outcome_check() needs. */
struct db_rows *outcome_request_check(struct db *db, const struct attempt *attempt,
                                      struct job_outcome outcome);
void outcome_store(struct db *db, const struct attempt *attempt, struct job_outcome outcome);

/* Rolls back if the lease is lost, or the outcome rested on a payload that has changed since. */
void outcome_check(struct db *db, struct attempt *attempt, struct job_outcome outcome,
                   struct db_rows *check);

/* A transaction's body, for an attempt that failed a batch of its own: its job is made to wait. */
void outcome_put_off(struct db *db, void *context);
