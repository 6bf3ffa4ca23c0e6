/* Threads that take tasks from a bounded queue, oldest first, and leave nobody all of either. */
#pragma once

#include <stdbool.h>

struct workers;

/*
 * Whose work a task is. A group may have three quarters of the threads and of the queue, and one
 * of its members half. NULL has no limit.
 */
struct task_owner {
    const char *group;
    const char *member;
};

#define TASK_OF_NOBODY ((struct task_owner){0})

struct workers *workers_start(const char *name, int threads, int queue_limit);

/* False, and nothing runs, if the queue or the owner's part of it is full. */
bool workers_submit(struct workers *workers, struct task_owner owner, void (*run)(void *context),
                    void *context) __attribute__((warn_unused_result));

/* For a task that was accepted earlier and has waited elsewhere: it goes to the queue's front. */
void workers_resume(struct workers *workers, struct task_owner owner, void (*run)(void *context),
                    void *context);

/* Runs what is queued first. */
void workers_stop(struct workers *workers);
