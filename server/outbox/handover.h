/*
 * The short way to a clerk. A transaction that adds a job to an empty lane leases the lane too, and
 * hands the job over after its commit, so that the clerk need not lease, read and parse it. From
 * then on it is a claimed job like any other.
 */
#pragma once

#include <stdatomic.h>

#include "server/outbox/job.h"

struct handed_job {
    struct claimed_job claimed; /* with no id if the commit is in doubt: the lane is given back */
    struct tenure tenure;
    json_t *payload; /* whoever takes it leaves NULL */
    struct arena texts;
    struct handed_job *next;
};

struct handover {
    const struct config *config;
    atomic_int room[QUEUE_COUNT]; /* the offers that may be made until the clerk's next cycle */
    struct handed_job *_Atomic waiting[QUEUE_COUNT];
};

/* Has the jobs that the transaction adds from now on handed over, while there is room. */
void handover_offer(struct handover *handover, struct db *db);

/* Adds a job, handed over or not. Takes over `payload`, which is the job's own as a tree. */
void handover_add(struct db *db, struct lane_key lane, enum job_queue queue, struct stored_job job,
                  json_t *payload);

struct handed_job *handover_take(struct handover *handover, enum job_queue queue);
void handover_free(struct handed_job *list);
