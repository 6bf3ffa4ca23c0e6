/*
 * Each queue has a worker: a thread that, in one batch, stores the outcomes of the calls that have
 * ended and claims more jobs. The calls run on the Slack client's thread, outside any transaction.
 */
#include "server/outbox/dispatcher.h"

#include <limits.h>
#include <stdlib.h>

#include "server/base/clock.h"
#include "server/base/thread.h"
#include "server/outbox/batch.h"
#include "server/outbox/outcome.h"
#include "server/slack/client.h"

enum {
    POLL_MS = 500, /* while the queue has work: for waits that ran out, and what others left */
    RETRY_MS = 250,
    BUSY_CALLS = 3,
    BUSY_REST_MS = 10, /* fewer, larger turns: 5% more shares a second in `make bench` */
    WATCH_MS = 30000,
    STOP_CLAIMING_MS = 1000,
    STOP_CALLS_MS = 4000,
};

static const struct {
    const char *name;
    int calls_max;
} QUEUES[QUEUE_COUNT] = {
    [QUEUE_URGENT] = {"outbox-urgent", 96}, [QUEUE_BACKGROUND] = {"outbox-reads", 32},
    [QUEUE_HEAVY] = {"outbox-heavy", 2},    [QUEUE_RECOUNTS] = {"outbox-recounts", 1},
    [QUEUE_FILES] = {"outbox-files", 1},
};

struct worker {
    const struct outbox *outbox;
    enum job_queue queue;
    pthread_t thread;
    _Atomic int64_t watch_until_ms;

    /* Only for the worker's thread. */
    int calls;
    int64_t next_turn_ms;

    struct monitor monitor;
    struct attempt *ended; /* their outcomes are yet to be stored */
    bool woken;
    int64_t stop_began_ms; /* or 0 */
};

struct dispatcher {
    struct worker workers[QUEUE_COUNT];
};

static void turn_within(struct worker *worker, int milliseconds)
{
    int64_t when = clock_steady_ms() + milliseconds;
    worker->next_turn_ms = when < worker->next_turn_ms ? when : worker->next_turn_ms;
}

static void keep_for_next_turn(struct worker *worker, struct attempt *attempt, int within_ms)
{
    monitor_enter(&worker->monitor);
    attempt_push(&worker->ended, attempt);
    monitor_leave(&worker->monitor);
    turn_within(worker, within_ms);
}

static void on_call_ended(void *context)
{
    struct attempt *attempt = context;
    struct worker *worker = attempt->worker;
    monitor_enter(&worker->monitor);
    attempt_push(&worker->ended, attempt);
    worker->woken = true;
    monitor_leave_changed(&worker->monitor);
}

static void send_calls(struct worker *worker, struct attempt **claimed)
{
    while (*claimed != NULL) {
        struct attempt *attempt = attempt_pop(claimed);
        if (attempt_ready_call(attempt)) {
            attempt->worker = worker;
            attempt->in_call = true;
            worker->calls++;
            slack_client_send(worker->outbox->slack, &attempt->job.call, on_call_ended, attempt);
        } else {
            keep_for_next_turn(worker, attempt, 0);
        }
    }
}

/* Of the ended attempts, those to store in this turn. The ones that lock rows come first. */
static struct attempt *choose_due(struct worker *worker, struct attempt *ended)
{
    struct attempt *due = NULL;
    struct attempt **after_lockers = &due;
    while (ended != NULL) {
        struct attempt *attempt = attempt_pop(&ended);
        if (attempt->in_call) {
            worker->calls--;
            attempt_end_call(attempt);
        }
        if (clock_steady_ms() < attempt->retry_ms) {
            keep_for_next_turn(worker, attempt, RETRY_MS);
        } else {
            attempt_push(after_lockers, attempt);
            after_lockers = outcome_locks_rows(attempt) ? &attempt->next : after_lockers;
        }
    }
    return due;
}

/* Up to `size` items: attempts that are due and, when there are no more, jobs to claim. */
static struct batch take_batch(const struct worker *worker, struct attempt **due, int room,
                               int size)
{
    struct batch batch = {.outbox = worker->outbox, .queue = worker->queue};
    size = *due != NULL && outcome_locks_rows(*due) ? 1 : size;
    for (; *due != NULL && size > 0; size--) {
        attempt_push(&batch.ended, attempt_pop(due));
        batch.ended_count++;
    }
    batch.claim_limit = room < size ? room : size;
    return batch;
}

/* After a batch of one has failed. The answer is DB_UNAVAILABLE if the turn cannot go on. */
static enum db_status put_off(struct worker *worker, struct batch *batch, enum db_status status)
{
    struct attempt *ended = batch->ended;
    if (ended == NULL) {
        return batch->claimed != NULL && batch_put_off(batch) == DB_OK ? DB_OK : DB_UNAVAILABLE;
    }
    if (status == DB_FAILED) {
        return batch_put_off(batch);
    }
    if (ended->changed) {
        keep_for_next_turn(worker, attempt_pop(&batch->ended), 0);
    } else if (status == DB_LOCKED && clock_steady_ms() < ended->lease_ends_ms) {
        ended->retry_ms = clock_steady_ms() + RETRY_MS;
        keep_for_next_turn(worker, attempt_pop(&batch->ended), RETRY_MS);
    }
    return status;
}

/* Of those that the batch claimed, or one if it failed in claiming. */
static int count_claims(const struct batch *batch)
{
    return batch->claimed_count > 0 ? batch->claimed_count : batch->claim_limit > 0;
}

/*
 * Stores the attempts that are `due`, and claims up to `room` jobs. A batch that fails is tried
 * again in halves until the one at fault is alone, and that one is put off.
 */
static void take_turn(struct worker *worker, struct attempt *due, int room)
{
    enum db_status status = DB_OK;
    bool queue_is_empty = false;
    for (int size = INT_MAX; status != DB_UNAVAILABLE && (due != NULL || room > 0);) {
        struct batch batch = take_batch(worker, &due, room, size);
        status = batch_commit(&batch);
        int claims = count_claims(&batch);
        bool failed = status != DB_OK && status != DB_UNAVAILABLE;
        bool halve = failed && batch.ended_count + claims > 1;
        if (status == DB_OK) {
            send_calls(worker, &batch.claimed);
            room = batch.claimed_count < batch.claim_limit ? 0 : room - batch.claim_limit;
            queue_is_empty = batch.queue_is_empty;
        } else if (halve) {
            size = batch.slow ? 1 : (batch.ended_count + claims) / 2;
        } else if (failed) {
            status = put_off(worker, &batch, status);
            room -= claims;
            size = INT_MAX;
        }
        while (batch.ended != NULL && (halve || status == DB_UNAVAILABLE)) {
            attempt_push(&due, attempt_pop(&batch.ended));
        }
        attempt_free_all(&batch.ended);
        attempt_free_all(&batch.claimed);
        if (batch.shortest_wait_ms > 0) {
            turn_within(worker, batch.shortest_wait_ms);
        }
    }
    while (due != NULL) {
        keep_for_next_turn(worker, attempt_pop(&due), RETRY_MS);
    }
    if (!queue_is_empty || clock_steady_ms() < worker->watch_until_ms) {
        turn_within(worker, status == DB_UNAVAILABLE ? RETRY_MS : POLL_MS);
    }
}

static void *run_worker(void *context)
{
    struct worker *worker = context;
    for (;;) {
        monitor_enter(&worker->monitor);
        if (!worker->woken) {
            monitor_wait_until(&worker->monitor, worker->next_turn_ms);
        }
        struct attempt *ended = worker->ended;
        worker->ended = NULL;
        worker->woken = false;
        bool stopping = worker->stop_began_ms != 0;
        int64_t stopping_ms = stopping ? clock_steady_ms() - worker->stop_began_ms : 0;
        monitor_leave(&worker->monitor);

        if (stopping_ms > STOP_CALLS_MS) {
            slack_client_hang_up(worker->outbox->slack);
        }
        worker->next_turn_ms = INT64_MAX;
        struct attempt *due = choose_due(worker, ended);
        int room = QUEUES[worker->queue].calls_max - worker->calls;
        take_turn(worker, due, stopping_ms < STOP_CLAIMING_MS ? room : 0);
        if (stopping && worker->calls == 0 && worker->next_turn_ms > clock_steady_ms()) {
            /* Their leases run out, and another replica goes on. */
            attempt_free_all(&worker->ended);
            return NULL;
        }
        if (worker->calls >= BUSY_CALLS) {
            thread_sleep_ms(BUSY_REST_MS);
        }
    }
}

struct dispatcher *dispatcher_start(const struct outbox *outbox)
{
    struct dispatcher *dispatcher = memory_new(1, sizeof *dispatcher);
    for (enum job_queue queue = 0; queue < QUEUE_COUNT; queue++) {
        struct worker *worker = &dispatcher->workers[queue];
        *worker = (struct worker){.outbox = outbox, .queue = queue};
        monitor_init(&worker->monitor);
        worker->thread = thread_start(QUEUES[queue].name, run_worker, worker);
    }
    return dispatcher;
}

void dispatcher_wake(struct dispatcher *dispatcher, enum job_queue queue)
{
    struct worker *worker = &dispatcher->workers[queue];
    monitor_enter(&worker->monitor);
    worker->woken = true;
    monitor_leave_changed(&worker->monitor);
}

void dispatcher_watch(struct dispatcher *dispatcher, enum job_queue queue)
{
    dispatcher->workers[queue].watch_until_ms = clock_steady_ms() + WATCH_MS;
    dispatcher_wake(dispatcher, queue);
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
        struct worker *worker = &dispatcher->workers[i];
        monitor_enter(&worker->monitor);
        worker->stop_began_ms = clock_steady_ms();
        worker->woken = true;
        monitor_leave_changed(&worker->monitor);
    }
    for (size_t i = 0; i < QUEUE_COUNT; i++) {
        pthread_join(dispatcher->workers[i].thread, NULL);
    }
    /* Only now, since one worker's commit can wake another. */
    for (size_t i = 0; i < QUEUE_COUNT; i++) {
        monitor_destroy(&dispatcher->workers[i].monitor);
    }
    free(dispatcher);
}
