#include "server/game/share_queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/thread.h"

enum {
    COMMITTERS_MAX = 4,
    STALL_MS = 25,
    BATCH_WORTHWHILE = 16, /* waiting shares for each running batch; a fifth more in `make bench` */
    BATCH_MAX = 64,
    CHANNEL_WAITING_MAX = SHARE_QUEUE_MAX / 2, /* a locked channel leaves room for the others */
    LOCKED_RETRY_MS = 2,                       /* grows with each try */
    LOCKED_RETRY_LONGEST_MS = 50,
    /* However slow the last batches were, a share with this much time left gets its try. */
    TIME_ENOUGH_MS = 1500,
};

struct waiting_share {
    struct share_event event; /* its texts are the four members below */
    char team[SLACK_ID_SIZE];
    char channel[SLACK_ID_SIZE];
    char player[SLACK_ID_SIZE];
    struct ts_text thread_ts;

    enum {
        SHARE_WAITING,
        SHARE_IN_BATCH,
        SHARE_COMMITTED,
        SHARE_FAILED,
    } state;
    int64_t deadline_ms;
    int64_t not_before_ms;
    int locked_tries;
    size_t batch_limit; /* halved by each batch that fails, until the share at fault is alone */
    bool apart;         /* joins no other channel's batch */

    void (*done)(void *context, bool committed);
    void *context;
    struct waiting_share *next;
};

struct share_queue {
    const struct outbox *outbox;
    pthread_t threads[COMMITTERS_MAX];
    int64_t committers; /* fewer than the connections, which commands and the outbox need too */
    struct monitor monitor;
    struct waiting_share *first; /* shares stay here, in order, until they are answered */
    int length;
    int running;           /* batches */
    int64_t stalled_at_ms; /* STALL_MS after the latest one began */
    int64_t usual_ms;      /* how long a commit has lately taken */
    struct share_refusals refusals;
    bool stopping;
};

struct waiting_batch {
    struct waiting_share *shares[BATCH_MAX]; /* oldest first */
    size_t count;
    int64_t deadline_ms; /* the earliest of theirs */
    bool several_channels;
};

static int64_t lesser(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static bool same_channel(const struct waiting_share *a, const struct waiting_share *b)
{
    return strcmp(a->channel, b->channel) == 0 && strcmp(a->team, b->team) == 0;
}

/* No share overtakes another of its channel. */
static bool is_next_of_channel(const struct share_queue *queue, const struct waiting_batch *batch,
                               const struct waiting_share *share)
{
    size_t taken = 0;
    for (const struct waiting_share *each = queue->first; each != share; each = each->next) {
        if (taken < batch->count && each == batch->shares[taken]) {
            taken++;
        } else if (same_channel(each, share)) {
            return false;
        }
    }
    return true;
}

/* Empty if nothing is ready. */
static struct waiting_batch take_batch(struct share_queue *queue, int64_t now_ms)
{
    struct waiting_batch batch = {.deadline_ms = INT64_MAX};
    for (struct waiting_share *share = queue->first; share != NULL; share = share->next) {
        const struct waiting_share *first = batch.count > 0 ? batch.shares[0] : share;
        bool other_channel = !same_channel(share, first);
        bool ready = share->state == SHARE_WAITING && share->not_before_ms <= now_ms;
        bool fits = batch.count < first->batch_limit && share->batch_limit == first->batch_limit &&
                    !(other_channel && (share->apart || first->apart));
        if (ready && fits && is_next_of_channel(queue, &batch, share)) {
            share->state = SHARE_IN_BATCH;
            batch.shares[batch.count++] = share;
            batch.deadline_ms = lesser(batch.deadline_ms, share->deadline_ms);
            batch.several_channels |= other_channel;
        }
    }
    return batch;
}

/* Prepares the next try of a share that was not committed. False if it gets none. */
static bool try_again(struct waiting_share *share, const struct waiting_batch *batch,
                      enum db_status status, int64_t took_ms)
{
    int64_t now_ms = clock_steady_ms();
    if (status == DB_OK) { /* its channel was locked, new or renamed */
        int wait_ms = LOCKED_RETRY_MS * share->locked_tries++;
        share->not_before_ms = now_ms + lesser(wait_ms, LOCKED_RETRY_LONGEST_MS);
        return true;
    }
    if (status == DB_UNAVAILABLE) { /* the batch may only have met an older share's deadline */
        return now_ms + DB_CANCEL_MARGIN_MS >= batch->deadline_ms;
    }
    /* Slow channels go apart instead: halving, at a second a try, would outlast the deadline. */
    if (!batch->several_channels || took_ms < SHARE_BATCH_SLOW_MS) {
        share->batch_limit = (batch->count + 1) / 2;
    }
    return batch->count > 1;
}

/* After a slow batch: its channels' shares, and those that wait behind them, can delay no other. */
static void set_apart(struct share_queue *queue, const struct waiting_batch *batch)
{
    for (struct waiting_share *share = queue->first; share != NULL; share = share->next) {
        for (size_t i = 0; i < batch->count; i++) {
            share->apart |= same_channel(share, batch->shares[i]);
        }
    }
}

/* Called inside the monitor, which it leaves meanwhile. */
static void commit_batch(struct share_queue *queue, const struct waiting_batch *batch)
{
    struct batched_share shares[BATCH_MAX];
    for (size_t i = 0; i < batch->count; i++) {
        shares[i] = (struct batched_share){.event = &batch->shares[i]->event};
    }
    int64_t began_ms = clock_steady_ms();
    queue->stalled_at_ms = began_ms + STALL_MS;
    queue->running++;
    monitor_leave_waking_one(&queue->monitor);
    enum db_status status =
        share_batch_commit(queue->outbox, batch->deadline_ms, shares, batch->count);
    int64_t took_ms = clock_steady_ms() - began_ms;
    bool slow = took_ms >= SHARE_BATCH_SLOW_MS;
    bool alone = !batch->several_channels;
    if (slow && alone) {
        log_warning("Postgres took %d ms over the shares of %s/%s", (int)took_ms,
                    batch->shares[0]->team, batch->shares[0]->channel);
    }
    monitor_enter(&queue->monitor);
    if (slow || (alone && status == DB_UNAVAILABLE)) {
        set_apart(queue, batch);
    }
    queue->running--;
    if (status == DB_OK && !(slow && alone)) {
        queue->usual_ms = (3 * queue->usual_ms + took_ms) / 4;
    }
    for (size_t i = 0; i < batch->count; i++) {
        struct waiting_share *share = batch->shares[i];
        if (status == DB_OK && shares[i].taken) {
            share->state = SHARE_COMMITTED;
            continue;
        }
        if (status == DB_OK) {
            memcpy(share->channel, shares[i].current_channel, sizeof share->channel);
        }
        share->state = try_again(share, batch, status, took_ms) ? SHARE_WAITING : SHARE_FAILED;
    }
}

/*
 * Answers the shares that have ended, and those with too little time left, which would only take
 * their batch down with them. Called inside the monitor, which it leaves meanwhile.
 */
static void answer_ended(struct share_queue *queue)
{
    int64_t too_soon_ms = clock_steady_ms() + lesser(2 * queue->usual_ms, TIME_ENOUGH_MS);
    struct waiting_share *ended[SHARE_QUEUE_MAX];
    size_t count = 0;
    for (struct waiting_share **link = &queue->first, *share; (share = *link) != NULL;) {
        if (share->state == SHARE_IN_BATCH ||
            (share->state == SHARE_WAITING && share->deadline_ms > too_soon_ms)) {
            link = &share->next;
        } else {
            *link = share->next;
            queue->length--;
            ended[count++] = share;
            queue->refusals =
                share->state == SHARE_COMMITTED
                    ? (struct share_refusals){0}
                    : (struct share_refusals){queue->refusals.count + 1, clock_steady_ms()};
        }
    }
    monitor_leave_waking_one(&queue->monitor);
    for (size_t i = 0; i < count; i++) {
        ended[i]->done(ended[i]->context, ended[i]->state == SHARE_COMMITTED);
        free(ended[i]);
    }
    monitor_enter(&queue->monitor);
}

/* When a waiting share is next to be tried or given up, or INT64_MAX. */
static int64_t next_look_ms(const struct share_queue *queue, int64_t now_ms)
{
    int64_t next_ms = INT64_MAX;
    for (const struct waiting_share *share = queue->first; share != NULL; share = share->next) {
        if (share->state == SHARE_WAITING) {
            int64_t retry_ms = share->not_before_ms > now_ms ? share->not_before_ms : INT64_MAX;
            next_ms = lesser(next_ms, lesser(retry_ms, share->deadline_ms));
        }
    }
    return next_ms;
}

/* Shares gather while a batch runs, until it stalls or they are enough for one beside it. */
static bool waits_for_batch(const struct share_queue *queue, int64_t now_ms)
{
    int waiting = 0;
    for (const struct waiting_share *share = queue->first; share != NULL; share = share->next) {
        waiting += share->state == SHARE_WAITING;
    }
    return now_ms < queue->stalled_at_ms && waiting < BATCH_WORTHWHILE * queue->running;
}

static void *run_committer(void *context)
{
    struct share_queue *queue = context;
    monitor_enter(&queue->monitor);
    while (!queue->stopping || queue->first != NULL) {
        int64_t now_ms = clock_steady_ms();
        if (waits_for_batch(queue, now_ms)) {
            monitor_wait_until(&queue->monitor, queue->stalled_at_ms);
            continue;
        }
        struct waiting_batch batch = take_batch(queue, now_ms);
        if (batch.count > 0) {
            commit_batch(queue, &batch);
            answer_ended(queue);
            continue;
        }
        int64_t next_ms = next_look_ms(queue, now_ms);
        monitor_wait_until(&queue->monitor, next_ms);
        if (clock_steady_ms() >= next_ms) {
            answer_ended(queue);
        }
    }
    monitor_leave_waking_one(&queue->monitor); /* which stops in its turn */
    return NULL;
}

struct share_queue *share_queue_start(const struct outbox *outbox)
{
    struct share_queue *queue = memory_new(1, sizeof *queue);
    queue->outbox = outbox;
    monitor_init(&queue->monitor);
    queue->committers = lesser(COMMITTERS_MAX, outbox->config->database_connections - 1);
    for (int i = 0; i < queue->committers; i++) {
        queue->threads[i] = thread_start("share-queue", run_committer, queue);
    }
    return queue;
}

void share_queue_stop(struct share_queue *queue)
{
    monitor_enter(&queue->monitor);
    queue->stopping = true;
    monitor_leave_waking_one(&queue->monitor);
    for (int i = 0; i < queue->committers; i++) {
        pthread_join(queue->threads[i], NULL);
    }
    monitor_destroy(&queue->monitor);
    free(queue);
}

static void copy_event(struct waiting_share *share, const struct share_event *event)
{
    snprintf(share->team, sizeof share->team, "%s", event->key.team);
    snprintf(share->channel, sizeof share->channel, "%s", event->key.channel);
    snprintf(share->player, sizeof share->player, "%s", event->pasted.player);
    share->event = *event;
    share->event.key = (struct channel_key){share->team, share->channel};
    share->event.pasted.player = share->player;
    if (event->pasted.thread_ts != NULL) {
        snprintf(share->thread_ts.text, sizeof share->thread_ts.text, "%s",
                 event->pasted.thread_ts);
        share->event.pasted.thread_ts = share->thread_ts.text;
    }
}

void share_queue_add(struct share_queue *queue, const struct share_event *event,
                     int64_t deadline_ms, void (*done)(void *context, bool committed),
                     void *context)
{
    struct waiting_share *share = memory_new(1, sizeof *share);
    *share = (struct waiting_share){
        .deadline_ms = deadline_ms, .batch_limit = BATCH_MAX, .done = done, .context = context};
    copy_event(share, event);
    monitor_enter(&queue->monitor);
    struct waiting_share **end = &queue->first;
    int in_channel = 0;
    for (; *end != NULL; end = &(*end)->next) {
        in_channel += same_channel(*end, share);
    }
    bool has_room = queue->length < SHARE_QUEUE_MAX && in_channel < CHANNEL_WAITING_MAX;
    if (has_room) {
        *end = share;
        queue->length++;
    }
    if (waits_for_batch(queue, clock_steady_ms())) {
        monitor_leave(&queue->monitor);
    } else {
        monitor_leave_waking_one(&queue->monitor);
    }
    if (!has_room) {
        free(share);
        done(context, false);
    }
}

int share_queue_length(struct share_queue *queue)
{
    monitor_enter(&queue->monitor);
    int length = queue->length;
    monitor_leave(&queue->monitor);
    return length;
}

struct share_refusals share_queue_refusals(struct share_queue *queue)
{
    monitor_enter(&queue->monitor);
    struct share_refusals refusals = queue->refusals;
    monitor_leave(&queue->monitor);
    return refusals;
}
