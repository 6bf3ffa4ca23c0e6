/* Works through the outbox. Any number of replicas may do so at once. */
#pragma once

#include "server/outbox/job.h"

struct dispatcher;

struct dispatcher *dispatcher_start(const struct outbox *outbox);

/* A queue that was last seen empty is not looked at again until it is woken. */
void dispatcher_wake(struct dispatcher *dispatcher, enum job_queue queue);
void dispatcher_wake_all(struct dispatcher *dispatcher);

/* For work that may yet appear: the queue is polled for a while, even if it is empty. */
void dispatcher_watch(struct dispatcher *dispatcher, enum job_queue queue);

/* Goes on for a few seconds at most. What is left stays in the outbox. */
void dispatcher_stop(struct dispatcher *dispatcher);
