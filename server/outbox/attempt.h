/* One claim of one job, from its lease to what becomes of it. Internal to server/outbox/. */
#pragma once

#include "server/outbox/job.h"

enum attempt_plan {
    PLAN_NOTHING, /* the job needs no call */
    PLAN_EXPIRED,
    PLAN_WAIT, /* for `wait_ms` */
    PLAN_REST, /* for Slack to show a post that is in doubt */
    PLAN_CALL,
    PLAN_SEARCH, /* the call looks for a post that is in doubt */
};

struct attempt {
    struct job job;
    enum attempt_plan plan;
    int wait_ms;
    bool paused;  /* the wait is for a Retry-After */
    bool decided; /* the call has a fate */

    struct arena texts;
    const char *stored_payload; /* NULL if there is no job to work on, or no longer */
    struct lane_state stored_state;
    const char *sought_key;
    int settlements;
    bool changed; /* someone else changed the job, so settle again from what is stored now */
    bool plain;   /* the kind's hooks failed in Postgres, so settle without them */

    struct clerk *clerk;
    struct attempt *next;
};

/* How long a lease must last: for the claim's commit, the call, and Slack to show its effect. */
int attempt_lease_ms(const struct config *config);

/* One that is not planned gives its lane back. */
struct attempt *attempt_new(const struct outbox *outbox, const struct claimed_job *claimed,
                            int64_t token, int64_t now);

/* In the claim's transaction. */
void attempt_plan(struct db *db, struct attempt *attempt, const struct claimed_job *claimed);

/* A transaction's body: makes the attempt wait whose planning failed the claim, and reports it. */
void attempt_set_back(struct db *db, void *context);

void attempt_free(struct attempt *attempt);

/* After the claim's commit. False if there is no call to send after all. */
bool attempt_ready_call(struct attempt *attempt, int64_t claim_began_ms);

/* What to write once the lane is locked. */
struct settlement {
    bool complete;
    bool rewrite;
    bool progressed; /* resets the job's age */
    bool copied;     /* the payload may have gone elsewhere */
    int wait_ms;
};

bool attempt_settles_alone(const struct attempt *attempt);

/* Runs the kind's hooks, which lock their rows before any lane is locked. */
struct settlement attempt_decide(struct db *db, struct attempt *attempt, int64_t now);

/* Returns what attempt_check() needs, which may be NULL. */
struct db_rows *attempt_store(struct db *db, const struct attempt *attempt,
                              struct settlement settlement);

/* Rolls back if the settlement rested on a payload that has changed since the claim. */
void attempt_check(struct db *db, struct attempt *attempt, struct db_rows *stored);
