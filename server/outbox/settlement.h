/* What becomes of an attempt. Internal to server/outbox/. */
#pragma once

#include "server/outbox/attempt.h"

/* What to write once the lane is locked. */
struct settlement {
    bool complete;
    bool rewrite;
    bool progressed; /* resets the job's age */
    bool copied;     /* the payload may have gone elsewhere */
    int wait_ms;
};

/* Whether its hooks lock rows, so that it needs a transaction to itself. */
bool settlement_is_alone(const struct attempt *attempt);

/* Runs the kind's hooks, which lock their rows before any lane is locked. */
struct settlement settlement_decide(struct db *db, struct attempt *attempt, int64_t now);

/* Returns what settlement_check() needs, which may be NULL. */
struct db_rows *settlement_store(struct db *db, const struct attempt *attempt,
                                 struct settlement settlement);

/* Rolls back if the settlement rested on a payload that has changed since the claim. */
void settlement_check(struct db *db, struct attempt *attempt, struct db_rows *stored);

/* A transaction's body: makes the attempt wait whose planning failed the claim, and reports it. */
void settlement_set_back(struct db *db, void *context);
