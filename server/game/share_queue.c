#include "server/game/share_queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/base/thread.h"
#include "server/game/slow_channels.h"

enum {
    COMMITTERS = 2, /* one computes while the other waits for the disk */
    BATCH_MAX = 64,
    CHANNEL_WAITING_MAX = SHARE_QUEUE_MAX / 2, /* a locked channel leaves room for the others */
    /* A transaction costs about as much as four shares, so under load a small batch waits. */
    BUSY_LENGTH = 8,
    BATCH_WORTHWHILE = 16,
    GATHER_MS = 3,
    LOCKED_RETRY_MS = 2, /* grows with each try */
    LOCKED_RETRY_LONGEST_MS = 50,
    /* However slow the last batches were, a share with this much time left gets its try. */
    TIME_ENOUGH_MS = 1500,
};

struct waiting_share {
    struct share_event event; /* its texts are the arrays below */
    char team[SLACK_ID_SIZE];
    char channel[SLACK_ID_SIZE];
    char player[SLACK_ID_SIZE];
    struct ts_text thread_ts;

    int64_t deadline_ms;
    int64_t not_before_ms;
    int tries;
    size_t batch_limit; /* halved by each batch that Postgres refuses, to find the share at fault */
    bool apart;         /* its channel was in a slow batch, so it joins no other channel's */
    bool of_slow_channel; /* also apart, and such shares get only one committer */
    bool in_batch;
    bool ended;
    bool committed;

    void (*done)(void *context, bool committed);
    void *context;
    struct waiting_share *next;
};

struct share_queue {
    const struct outbox *outbox;
    pthread_t threads[COMMITTERS];
    struct monitor monitor;
    struct waiting_share *first; /* shares stay here, in order, until they are done */
    struct waiting_share **end;
    int length;
    int in_batches;
    int64_t batch_ms; /* how long a commit has lately taken */
    bool busy;        /* the queue was long when the last batch ended */
    bool gathering;   /* a committer is waiting for more, and nobody need wake until then */
    bool stopping;
    struct slow_channels slow_channels;
    bool serving_slow_channel;
};

struct batch {
    struct waiting_share *shares[BATCH_MAX]; /* oldest first */
    size_t count;
    int64_t deadline_ms;
    bool slow; /* it failed, and took long to */
};

static bool same_channel(const struct waiting_share *a, const struct waiting_share *b)
{
    return strcmp(a->channel, b->channel) == 0 && strcmp(a->team, b->team) == 0;
}

static bool has_channel(struct waiting_share *const *shares, size_t count,
                        const struct waiting_share *share)
{
    for (size_t i = 0; i < count; i++) {
        if (same_channel(shares[i], share)) {
            return true;
        }
    }
    return false;
}

static bool may_join(const struct waiting_share *share, const struct waiting_share *first)
{
    return share->batch_limit == first->batch_limit &&
           (same_channel(share, first) || !(share->apart || first->apart));
}

/* A share that began with less would only take its batch down with it. */
static int64_t time_needed_ms(const struct share_queue *queue)
{
    return 2 * queue->batch_ms < TIME_ENOUGH_MS ? 2 * queue->batch_ms : TIME_ENOUGH_MS;
}

/*
 * Leaves the batch empty if nothing is ready, and then returns when to look again, or INT64_MAX.
 * No share overtakes another of its channel.
 */
static int64_t fill_batch(const struct share_queue *queue, struct batch *batch)
{
    int64_t now_ms = clock_steady_ms();
    int64_t next_ms = INT64_MAX;
    struct waiting_share *passed[SHARE_QUEUE_MAX]; /* one for each channel that must wait */
    size_t passed_count = 0;
    size_t limit = BATCH_MAX;
    for (struct waiting_share *share = queue->first; share != NULL && batch->count < limit;
         share = share->next) {
        if (has_channel(passed, passed_count, share)) {
            continue;
        }
        bool held_back = share->of_slow_channel && queue->serving_slow_channel;
        int64_t wake_ms = held_back ? share->deadline_ms : share->not_before_ms;
        if (share->in_batch || (batch->count > 0 && !may_join(share, batch->shares[0]))) {
            passed[passed_count++] = share;
        } else if (held_back || wake_ms > now_ms) {
            passed[passed_count++] = share;
            next_ms = wake_ms < next_ms ? wake_ms : next_ms;
        } else {
            batch->shares[batch->count++] = share;
            limit = share->batch_limit;
        }
    }
    return next_ms;
}

/* Whether a share that was not committed gets another try, time allowing. */
static bool try_again(struct waiting_share *share, const struct batch *batch, enum db_status status)
{
    int64_t now_ms = clock_steady_ms();
    if (status == DB_OK) {
        int wait_ms = LOCKED_RETRY_MS * share->tries++;
        share->not_before_ms =
            now_ms + (wait_ms < LOCKED_RETRY_LONGEST_MS ? wait_ms : LOCKED_RETRY_LONGEST_MS);
        return share->not_before_ms < share->deadline_ms;
    }
    if (status == DB_FAILED && batch->slow && !share->apart) {
        return true;
    }
    if (status == DB_FAILED) {
        share->batch_limit = (batch->count + 1) / 2;
        return batch->count > 1;
    }
    /* The batch may only have run into an older share's deadline. */
    return now_ms >= batch->deadline_ms;
}

/* Takes out the shares that have ended, and those whose time no longer suffices. */
static struct waiting_share *remove_ended(struct share_queue *queue)
{
    int64_t earliest_end_ms = clock_steady_ms() + time_needed_ms(queue);
    struct waiting_share *ended = NULL;
    struct waiting_share **ended_end = &ended;
    queue->end = &queue->first;
    for (struct waiting_share *share; (share = *queue->end) != NULL;) {
        if (share->in_batch || (!share->ended && share->deadline_ms > earliest_end_ms)) {
            queue->end = &share->next;
            continue;
        }
        *queue->end = share->next;
        queue->length--;
        *ended_end = share;
        ended_end = &share->next;
    }
    *ended_end = NULL;
    return ended;
}

/* Called inside the monitor, which it leaves meanwhile. */
static void answer_ended(struct share_queue *queue)
{
    struct waiting_share *ended = remove_ended(queue);
    monitor_leave_changed(&queue->monitor);
    while (ended != NULL) {
        struct waiting_share *share = ended;
        ended = share->next;
        share->done(share->context, share->committed);
        free(share);
    }
    monitor_enter(&queue->monitor);
}

/* Only a batch of one channel shows whose fault it is. */
static void note_pace(struct share_queue *queue, const struct batch *batch, bool slow)
{
    const struct waiting_share *first = batch->shares[0];
    for (size_t i = 1; i < batch->count; i++) {
        if (!same_channel(batch->shares[i], first)) {
            return;
        }
    }
    slow_channels_note(&queue->slow_channels, first->event.key, slow);
    for (struct waiting_share *each = queue->first; each != NULL; each = each->next) {
        if (same_channel(each, first)) {
            each->of_slow_channel = slow;
            each->apart = each->apart || slow;
        }
    }
}

/* Called inside the monitor, which it leaves meanwhile. */
static void commit_batch(struct share_queue *queue, struct batch *batch)
{
    struct batched_share shares[BATCH_MAX];
    for (size_t i = 0; i < batch->count; i++) {
        struct waiting_share *share = batch->shares[i];
        share->in_batch = true;
        shares[i] = (struct batched_share){.event = &share->event};
        if (share->deadline_ms < batch->deadline_ms) {
            batch->deadline_ms = share->deadline_ms;
        }
    }
    bool of_slow_channel = batch->shares[0]->of_slow_channel;
    queue->serving_slow_channel |= of_slow_channel;
    queue->in_batches += (int)batch->count;
    /* The other committer slept through what came while this batch was gathered. */
    (queue->length > queue->in_batches ? monitor_leave_changed : monitor_leave)(&queue->monitor);
    int64_t began_ms = clock_steady_ms();
    enum db_status status =
        share_batch_commit(queue->outbox, batch->deadline_ms, shares, batch->count);

    monitor_enter(&queue->monitor);
    int64_t took_ms = clock_steady_ms() - began_ms;
    if (status == DB_OK) {
        queue->batch_ms = (3 * queue->batch_ms + took_ms) / 4;
    }
    bool took_long = took_ms >= SHARE_BATCH_SLOW_MS;
    /* A slow failure is the channel's fault, a slow success only if it stands out. */
    bool to_blame = took_long && (status != DB_OK || took_ms >= 2 * queue->batch_ms);
    bool quick_again = !took_long && of_slow_channel && status == DB_OK && shares[0].taken;
    if (to_blame || quick_again) {
        note_pace(queue, batch, to_blame);
    }
    batch->slow = took_long && status != DB_OK;
    queue->serving_slow_channel &= !of_slow_channel;
    queue->in_batches -= (int)batch->count;
    queue->busy = queue->length >= BUSY_LENGTH;
    for (size_t i = 0; i < batch->count; i++) {
        struct waiting_share *share = batch->shares[i];
        share->in_batch = false;
        share->committed = status == DB_OK && shares[i].taken;
        share->ended = share->committed || !try_again(share, batch, status);
        if (status == DB_OK && !share->committed) {
            memcpy(share->channel, shares[i].current_channel, sizeof share->channel);
        }
    }
    for (struct waiting_share *each = queue->first; batch->slow && each != NULL;
         each = each->next) {
        each->apart = each->apart || has_channel(batch->shares, batch->count, each);
    }
    answer_ended(queue);
}

static bool is_worthwhile(const struct share_queue *queue)
{
    return queue->length - queue->in_batches >= BATCH_WORTHWHILE;
}

/* Called inside the monitor, which it leaves meanwhile. */
static void gather(struct share_queue *queue)
{
    queue->gathering = true;
    int64_t until_ms = clock_steady_ms() + GATHER_MS;
    while (!is_worthwhile(queue) && clock_steady_ms() < until_ms) {
        monitor_wait_until(&queue->monitor, until_ms);
    }
    queue->gathering = false;
}

static bool has_stopped(const struct share_queue *queue)
{
    return queue->stopping && queue->first == NULL;
}

static void *run_committer(void *context)
{
    struct share_queue *queue = context;
    monitor_enter(&queue->monitor);
    while (!has_stopped(queue)) {
        if (queue->gathering) {
            monitor_wait(&queue->monitor);
            continue;
        }
        if (queue->busy) {
            gather(queue);
        }
        struct batch batch = {.deadline_ms = INT64_MAX};
        int64_t next_ms = fill_batch(queue, &batch);
        if (batch.count > 0) {
            commit_batch(queue, &batch);
        } else if (next_ms != INT64_MAX) {
            monitor_wait_until(&queue->monitor, next_ms);
            if (clock_steady_ms() >= next_ms) {
                answer_ended(queue);
            }
        } else if (!has_stopped(queue)) { /* which it may have while gathering */
            monitor_wait(&queue->monitor);
        }
    }
    monitor_leave(&queue->monitor);
    return NULL;
}

struct share_queue *share_queue_start(const struct outbox *outbox)
{
    struct share_queue *queue = memory_new(1, sizeof *queue);
    queue->outbox = outbox;
    queue->end = &queue->first;
    monitor_init(&queue->monitor);
    for (size_t i = 0; i < COMMITTERS; i++) {
        queue->threads[i] = thread_start("share-queue", run_committer, queue);
    }
    return queue;
}

void share_queue_stop(struct share_queue *queue)
{
    monitor_enter(&queue->monitor);
    queue->stopping = true;
    monitor_leave_changed(&queue->monitor);
    for (size_t i = 0; i < COMMITTERS; i++) {
        pthread_join(queue->threads[i], NULL);
    }
    monitor_destroy(&queue->monitor);
    free(queue);
}

static struct waiting_share *copy_event(const struct share_event *event)
{
    struct waiting_share *share = memory_new(1, sizeof *share);
    snprintf(share->team, sizeof share->team, "%s", event->key.team);
    snprintf(share->channel, sizeof share->channel, "%s", event->key.channel);
    snprintf(share->player, sizeof share->player, "%s", event->delivery.player);
    share->event = *event;
    share->event.key = (struct channel_key){share->team, share->channel};
    share->event.delivery.player = share->player;
    if (event->delivery.thread_ts != NULL) {
        snprintf(share->thread_ts.text, sizeof share->thread_ts.text, "%s",
                 event->delivery.thread_ts);
        share->event.delivery.thread_ts = share->thread_ts.text;
    }
    return share;
}

/* Whether its turn will come in time. A channel's batches go one after another. */
static bool has_room(const struct share_queue *queue, const struct waiting_share *share)
{
    if (queue->length < BATCH_MAX) {
        return true;
    }
    int in_channel = 0;
    for (const struct waiting_share *each = queue->first; each != NULL; each = each->next) {
        in_channel += same_channel(each, share);
    }
    int ahead = in_channel > queue->length / COMMITTERS ? in_channel : queue->length / COMMITTERS;
    int64_t turn_ms = clock_steady_ms() + (ahead / BATCH_MAX + 1) * queue->batch_ms;
    return queue->length < SHARE_QUEUE_MAX && in_channel < CHANNEL_WAITING_MAX &&
           turn_ms + time_needed_ms(queue) < share->deadline_ms;
}

void share_queue_add(struct share_queue *queue, const struct share_event *event,
                     int64_t deadline_ms, void (*done)(void *context, bool committed),
                     void *context)
{
    struct waiting_share *share = copy_event(event);
    share->deadline_ms = deadline_ms;
    share->batch_limit = BATCH_MAX;
    share->done = done;
    share->context = context;
    monitor_enter(&queue->monitor);
    share->apart = share->of_slow_channel = slow_channels_have(&queue->slow_channels, event->key);
    bool accepted = has_room(queue, share);
    if (accepted) {
        *queue->end = share;
        queue->end = &share->next;
        queue->length++;
    }
    if (queue->gathering && !is_worthwhile(queue)) {
        monitor_leave(&queue->monitor);
    } else {
        monitor_leave_changed(&queue->monitor);
    }
    if (!accepted) {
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
