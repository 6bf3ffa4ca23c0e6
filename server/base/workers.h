/* Threads that take tasks from a bounded queue, oldest first. */
#pragma once

#include <stdbool.h>

struct workers;

struct workers *workers_start(const char *name, int threads, int queue_limit);

/* False, and nothing runs, if the queue is full. */
bool workers_submit(struct workers *workers, void (*run)(void *context), void *context)
    __attribute__((warn_unused_result));

/* For a task that was accepted earlier and has waited elsewhere: it goes first, whatever the limit.
 */
void workers_resume(struct workers *workers, void (*run)(void *context), void *context);

/* Runs what is queued first. */
void workers_stop(struct workers *workers);
