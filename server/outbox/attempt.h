/* One claim of one job, from its lease to its call. Internal to server/outbox/. */
#pragma once

#include "server/outbox/job.h"

/* In the payload, from a refusal of the message's blocks until the job's next step. */
#define ATTEMPT_TEXT_ALONE "text_alone"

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
    int64_t lease_ends_ms;
    enum attempt_plan plan;
    int wait_ms;
    bool paused;  /* the wait is for a Retry-After */
    bool decided; /* the call has ended */

    struct arena texts;
    const char *stored_payload; /* NULL if there is no job to work on, or no longer */
    struct lane_state stored_state;
    const char *sought_key;
    int tries;      /* at storing its outcome */
    bool changed;   /* someone else changed the job, so try again from what is stored now */
    bool blameless; /* the last try may have met a busy or full Postgres, so it is not counted */

    /* The dispatcher's. */
    struct worker *worker;
    bool in_call;
    int64_t retry_ms; /* after it found a row locked */
    struct attempt *next;
};

/* One that is not planned gives its lane back. `leased_ms` is no later than Postgres has it. */
struct attempt *attempt_new(const struct outbox *outbox, const struct claimed_job *claimed,
                            struct claim_terms terms, int64_t leased_ms);

/* In the claim's transaction. `installation` is from tokens_request(). */
void attempt_plan(struct db *db, struct attempt *attempt, const struct claimed_job *claimed,
                  struct db_rows *installation);

/* After the claim's commit. False if there is no call to send after all. */
bool attempt_ready_call(struct attempt *attempt);

/* Once the client is done with that call. */
void attempt_end_call(struct attempt *attempt);

/* Lists, linked by `next`. */
void attempt_push(struct attempt **list, struct attempt *attempt);
struct attempt *attempt_pop(struct attempt **list);
void attempt_free_all(struct attempt **list);
