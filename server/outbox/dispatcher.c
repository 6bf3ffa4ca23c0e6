/*
 * Each queue has a clerk: a thread that, in one transaction, settles the calls that have ended and
 * claims more. The calls themselves run on the Slack client's thread, outside any transaction.
 */
#include "server/outbox/dispatcher.h"

#include <stdlib.h>

#include "server/base/clock.h"
#include "server/base/thread.h"
#include "server/outbox/cycle.h"
#include "server/outbox/settlement.h"
#include "server/slack/client.h"

enum {
    POLL_MS = 500, /* while the queue has work: for waits that ran out, and what others left */
    RETRY_MS = 250,
    LOCKED_TRIES_MAX = 20, /* after which the job waits for its lease to run out */
    /* A cycle costs about as much as 15 jobs, so under load each waits to gather more. */
    BUSY_JOBS = 4,
    BUSY_CYCLE_MS = 12,
    STOP_CLAIMING_MS = 1000,
    STOP_CALLS_MS = 4000,
};

static const int64_t NEVER_MS = INT64_MAX;

static const struct {
    const char *name;
    int calls_max;
} QUEUES[QUEUE_COUNT] = {
    [QUEUE_URGENT] = {"clerk-urgent", 96},
    [QUEUE_BACKGROUND] = {"clerk-reads", 32},
    [QUEUE_HEAVY] = {"clerk-heavy", 2},
    [QUEUE_RECOUNTS] = {"clerk-recounts", 1},
};

struct clerk {
    const struct outbox *outbox;
    enum job_queue queue;
    pthread_t thread;

    /* Only for the clerk's thread. */
    struct attempt *unsettled;
    struct attempt *locked_out; /* tried again from `unlock_ms` on */
    int64_t unlock_ms;
    int calls;
    int handled; /* calls ended and begun in the last cycle */
    int64_t next_poll_ms;

    struct monitor monitor;
    struct attempt *ended;
    bool woken;
    int64_t stop_began_ms; /* or 0 */
};

struct dispatcher {
    struct clerk clerks[QUEUE_COUNT];
};

static void poll_within(struct clerk *clerk, int milliseconds)
{
    int64_t when = clock_steady_ms() + milliseconds;
    clerk->next_poll_ms = when < clerk->next_poll_ms ? when : clerk->next_poll_ms;
}

static enum db_status commit_cycle(struct clerk *clerk, struct cycle *cycle)
{
    cycle->outbox = clerk->outbox;
    cycle->queue = clerk->queue;
    enum db_status status = cycle_commit(cycle);
    if (cycle->shortest_wait_ms > 0) {
        poll_within(clerk, cycle->shortest_wait_ms);
    }
    return status;
}

/* False if Postgres is unavailable, in which case the attempt is kept for later. */
static bool settle_alone(struct clerk *clerk, struct attempt *attempt)
{
    struct cycle cycle = {.settling = attempt};
    enum db_status status = commit_cycle(clerk, &cycle);
    if (status == DB_FAILED) {
        attempt->plain = true;
        status = commit_cycle(clerk, &cycle);
    }
    if (status == DB_UNAVAILABLE) {
        attempt_push(&clerk->unsettled, attempt);
        return false;
    }
    if (attempt->changed) {
        attempt_push(&clerk->unsettled, attempt);
    } else if (status == DB_LOCKED && attempt->settlements < LOCKED_TRIES_MAX) {
        attempt_push(&clerk->locked_out, attempt);
        clerk->unlock_ms = clock_steady_ms() + RETRY_MS;
    } else {
        attempt_free(attempt);
    }
    return true;
}

static void on_call_ended(void *context)
{
    struct attempt *attempt = context;
    struct clerk *clerk = attempt->clerk;
    monitor_enter(&clerk->monitor);
    attempt_push(&clerk->ended, attempt);
    monitor_leave_changed(&clerk->monitor);
}

static void send_calls(struct clerk *clerk, struct attempt *claimed)
{
    while (claimed != NULL) {
        struct attempt *attempt = attempt_pop(&claimed);
        if (attempt_ready_call(attempt)) {
            attempt->clerk = clerk;
            clerk->calls++;
            clerk->handled++;
            slack_client_send(clerk->outbox->slack, &attempt->job.call, on_call_ended, attempt);
        } else {
            attempt_push(&clerk->unsettled, attempt);
        }
    }
}

/* Settles what needs a transaction to itself, and gathers the rest. False as settle_alone() is. */
static bool gather_attempts(struct clerk *clerk, struct attempt *ended, struct attempt **together)
{
    while (clerk->locked_out != NULL && clock_steady_ms() >= clerk->unlock_ms) {
        attempt_push(&clerk->unsettled, attempt_pop(&clerk->locked_out));
    }
    struct attempt *kept = clerk->unsettled;
    bool available = true;
    clerk->unsettled = NULL;
    while (kept != NULL || ended != NULL) {
        bool fresh = kept == NULL;
        struct attempt *attempt = attempt_pop(fresh ? &ended : &kept);
        if (fresh) {
            clerk->calls--;
            clerk->handled++;
            slack_call_conclude(&attempt->job.call);
            attempt->decided = true;
        }
        if (!settlement_is_alone(attempt)) {
            attempt_push(together, attempt);
        } else if (available) {
            available = settle_alone(clerk, attempt);
        } else {
            attempt_push(&clerk->unsettled, attempt);
        }
    }
    return available;
}

/* False if Postgres is unavailable. */
static bool work(struct clerk *clerk, struct attempt *ended, struct handed_job *handed,
                 int calls_max)
{
    struct cycle cycle = {.handed = handed};
    clerk->next_poll_ms = clock_steady_ms() + POLL_MS;
    enum db_status status = DB_UNAVAILABLE;
    if (gather_attempts(clerk, ended, &cycle.settling)) {
        cycle.claim_limit = calls_max > clerk->calls ? calls_max - clerk->calls : 0;
        bool idle = cycle.settling == NULL && handed == NULL && cycle.claim_limit == 0;
        status = idle ? DB_OK : commit_cycle(clerk, &cycle);
        if (status == DB_OK) {
            attempt_free_all(&cycle.settling);
            send_calls(clerk, cycle.claimed);
            clerk->next_poll_ms = cycle.queue_is_empty ? NEVER_MS : clerk->next_poll_ms;
            return true;
        }
    }
    for (; handed != NULL; handed = handed->next) {
        attempt_push(&clerk->unsettled, attempt_new(clerk->outbox, &handed->claimed, handed->tenure,
                                                    handed->claimed.job.queued_at));
    }
    while (cycle.settling != NULL) {
        struct attempt *attempt = attempt_pop(&cycle.settling);
        if (status == DB_UNAVAILABLE) {
            attempt_push(&clerk->unsettled, attempt);
        } else if (!settle_alone(clerk, attempt)) { /* one bad job must not hold up the rest */
            status = DB_UNAVAILABLE;
        }
    }
    return false;
}

/* None while lanes may be waiting, for a free call or to be given back: they go first. */
static int room_of(const struct clerk *clerk, bool available, int calls_max)
{
    return available && clerk->calls < calls_max && clerk->unsettled == NULL ? calls_max : 0;
}

static void *run_clerk(void *context)
{
    struct clerk *clerk = context;
    for (bool available = true;;) {
        monitor_enter(&clerk->monitor);
        bool backlog = available && clerk->unsettled != NULL;
        if (!backlog && clerk->ended == NULL && !clerk->woken) {
            if (clerk->next_poll_ms == NEVER_MS) {
                monitor_wait(&clerk->monitor);
            } else {
                monitor_wait_until(&clerk->monitor, clerk->next_poll_ms);
            }
        }
        struct attempt *ended = clerk->ended;
        clerk->ended = NULL;
        clerk->woken = false;
        bool stopping = clerk->stop_began_ms != 0;
        int64_t stopping_ms = stopping ? clock_steady_ms() - clerk->stop_began_ms : 0;
        monitor_leave(&clerk->monitor);

        if (stopping_ms > STOP_CALLS_MS) {
            slack_client_hang_up(clerk->outbox->slack);
        }
        int64_t began_ms = clock_steady_ms();
        clerk->handled = 0;
        int calls_max = stopping_ms < STOP_CLAIMING_MS ? QUEUES[clerk->queue].calls_max : 0;
        struct handed_job *handed = handover_take(clerk->outbox->handover, clerk->queue);
        available = work(clerk, ended, handed, calls_max);
        handover_free(handed);
        clerk->outbox->handover->room[clerk->queue] = room_of(clerk, available, calls_max);
        if (stopping && clerk->calls == 0 && (clerk->unsettled == NULL || !available)) {
            attempt_free_all(
                &clerk->unsettled); /* their leases run out, and another replica goes on */
            attempt_free_all(&clerk->locked_out);
            return NULL;
        }
        if (!available || clerk->locked_out != NULL) {
            poll_within(clerk, RETRY_MS);
        }
        int64_t left_ms = began_ms + BUSY_CYCLE_MS - clock_steady_ms();
        if (clerk->handled >= BUSY_JOBS && left_ms > 0) {
            thread_sleep_ms((int)left_ms);
        }
    }
}

struct dispatcher *dispatcher_start(const struct outbox *outbox)
{
    struct dispatcher *dispatcher = memory_new(1, sizeof *dispatcher);
    for (enum job_queue queue = 0; queue < QUEUE_COUNT; queue++) {
        struct clerk *clerk = &dispatcher->clerks[queue];
        *clerk = (struct clerk){.outbox = outbox, .queue = queue};
        monitor_init(&clerk->monitor);
        clerk->thread = thread_start(QUEUES[queue].name, run_clerk, clerk);
    }
    return dispatcher;
}

void dispatcher_wake(struct dispatcher *dispatcher, enum job_queue queue)
{
    struct clerk *clerk = &dispatcher->clerks[queue];
    monitor_enter(&clerk->monitor);
    clerk->woken = true;
    monitor_leave_changed(&clerk->monitor);
}

void dispatcher_wake_all(struct dispatcher *dispatcher)
{
    for (enum job_queue queue = 0; queue < QUEUE_COUNT; queue++) {
        dispatcher_wake(dispatcher, queue);
    }
}

void dispatcher_stop(struct dispatcher *dispatcher)
{
    for (size_t i = 0; i < QUEUE_COUNT; i++) {
        struct clerk *clerk = &dispatcher->clerks[i];
        monitor_enter(&clerk->monitor);
        clerk->stop_began_ms = clock_steady_ms();
        clerk->woken = true;
        monitor_leave_changed(&clerk->monitor);
    }
    for (size_t i = 0; i < QUEUE_COUNT; i++) {
        pthread_join(dispatcher->clerks[i].thread, NULL);
    }
    /* Only now, since one clerk's commit can wake another. */
    for (size_t i = 0; i < QUEUE_COUNT; i++) {
        monitor_destroy(&dispatcher->clerks[i].monitor);
    }
    free(dispatcher);
}
