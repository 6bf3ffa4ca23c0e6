#include "server/base/workers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/memory.h"
#include "server/base/thread.h"

enum {
    OWNER_SIZE = 48 /* longer names are told apart by their beginning */
};

struct task {
    void (*run)(void *context);
    void *context;
    char group[OWNER_SIZE];
    char member[OWNER_SIZE];
    struct task *next;
};

struct workers {
    struct monitor monitor;
    pthread_t *threads;
    int thread_count;
    struct task *waiting; /* oldest first */
    struct task *running;
    int limit;
    bool stopping;
};

/* Whether a list with room for `size` can take one more task of this owner. */
static bool has_room(const struct task *list, int size, const struct task *task)
{
    int all = 0;
    int of_group = 0;
    int of_member = 0;
    for (const struct task *each = list; each != NULL; each = each->next) {
        bool same_group = strcmp(each->group, task->group) == 0;
        all++;
        of_group += same_group && task->group[0] != '\0';
        of_member +=
            same_group && task->member[0] != '\0' && strcmp(each->member, task->member) == 0;
    }
    return all < size && 4 * of_group < 3 * size && 2 * of_member < size;
}

/* The link that leads to `task`, or with NULL the list's end. */
static struct task **link_to(struct task **list, const struct task *task)
{
    while (*list != task) {
        list = &(*list)->next;
    }
    return list;
}

static void push(struct task **list, struct task *task)
{
    task->next = *list;
    *list = task;
}

static void *run_worker(void *context)
{
    struct workers *workers = context;
    monitor_enter(&workers->monitor);
    while (workers->waiting != NULL || !workers->stopping) {
        struct task *task = workers->waiting;
        while (task != NULL && !has_room(workers->running, workers->thread_count, task)) {
            task = task->next;
        }
        if (task == NULL) {
            monitor_wait(&workers->monitor);
            continue;
        }
        *link_to(&workers->waiting, task) = task->next;
        push(&workers->running, task);
        monitor_leave(&workers->monitor);
        task->run(task->context);
        monitor_enter(&workers->monitor);
        *link_to(&workers->running, task) = task->next;
        free(task);
    }
    monitor_leave_changed(&workers->monitor); /* others may wait for a task that this one took */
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

static struct task *new_task(struct task_owner owner, void (*run)(void *context), void *context)
{
    struct task *task = memory_new(1, sizeof *task);
    *task = (struct task){.run = run, .context = context};
    snprintf(task->group, sizeof task->group, "%s", owner.group != NULL ? owner.group : "");
    snprintf(task->member, sizeof task->member, "%s", owner.member != NULL ? owner.member : "");
    return task;
}

bool workers_submit(struct workers *workers, struct task_owner owner, void (*run)(void *context),
                    void *context)
{
    struct task *task = new_task(owner, run, context);
    monitor_enter(&workers->monitor);
    if (!has_room(workers->waiting, workers->limit, task)) {
        monitor_leave(&workers->monitor);
        free(task);
        return false;
    }
    *link_to(&workers->waiting, NULL) = task;
    monitor_leave_changed(&workers->monitor);
    return true;
}

void workers_resume(struct workers *workers, struct task_owner owner, void (*run)(void *context),
                    void *context)
{
    struct task *task = new_task(owner, run, context);
    monitor_enter(&workers->monitor);
    push(&workers->waiting, task);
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
