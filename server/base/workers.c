#include "server/base/workers.h"

#include <stdlib.h>

#include "core/base/memory.h"
#include "server/base/thread.h"

struct task {
    void (*run)(void *context);
    void *context;
    struct task *next;
};

struct workers {
    struct monitor monitor;
    pthread_t *threads;
    int thread_count;
    struct task *first;
    struct task *last;
    int limit;
    int count;
    bool stopping;
};

static void *run_worker(void *context)
{
    struct workers *workers = context;
    monitor_enter(&workers->monitor);
    while (workers->count > 0 || !workers->stopping) {
        if (workers->count == 0) {
            monitor_wait(&workers->monitor);
            continue;
        }
        struct task *task = workers->first;
        workers->first = task->next;
        workers->count--;
        monitor_leave(&workers->monitor);
        task->run(task->context);
        free(task);
        monitor_enter(&workers->monitor);
    }
    monitor_leave(&workers->monitor);
    return NULL;
}

struct workers *workers_start(const char *name, int threads, int queue_limit)
{
    struct workers *workers = memory_new(1, sizeof *workers);
    monitor_init(&workers->monitor);
    workers->limit = queue_limit;
    workers->threads = memory_new((size_t)threads, sizeof *workers->threads);
    workers->thread_count = threads;
    for (int i = 0; i < threads; i++) {
        workers->threads[i] = thread_start(name, run_worker, workers);
    }
    return workers;
}

static struct task *new_task(void (*run)(void *context), void *context)
{
    struct task *task = memory_new(1, sizeof *task);
    *task = (struct task){.run = run, .context = context};
    return task;
}

bool workers_submit(struct workers *workers, void (*run)(void *context), void *context)
{
    monitor_enter(&workers->monitor);
    bool accepted = workers->count < workers->limit;
    if (accepted) {
        struct task *task = new_task(run, context);
        *(workers->count++ > 0 ? &workers->last->next : &workers->first) = task;
        workers->last = task;
    }
    monitor_leave_changed(&workers->monitor);
    return accepted;
}

void workers_resume(struct workers *workers, void (*run)(void *context), void *context)
{
    struct task *task = new_task(run, context);
    monitor_enter(&workers->monitor);
    task->next = workers->first;
    workers->first = task;
    if (workers->count++ == 0) {
        workers->last = task;
    }
    monitor_leave_changed(&workers->monitor);
}

void workers_stop(struct workers *workers)
{
    monitor_enter(&workers->monitor);
    workers->stopping = true;
    monitor_leave_changed(&workers->monitor);
    for (int i = 0; i < workers->thread_count; i++) {
        pthread_join(workers->threads[i], NULL);
    }
    monitor_destroy(&workers->monitor);
    free(workers->threads);
    free(workers);
}
