#include "server/game/share_queue.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "server/base/clock.h"
#include "server/base/thread.h"
#include "server/game/intake.h"
#include "server/slack/tokens.h"

enum {
    COMMITTERS = 2, /* one computes while the other waits for the disk */
    BATCH_MAX = 64,
    /* A transaction costs about as much as four shares, so under load a small batch waits a little
     * for as long as more keep coming. */
    BUSY_LENGTH = 8,
    BATCH_WORTHWHILE = 16,
    GATHER_US = 250,
    LOCKED_RETRY_MS = 2, /* grows with each try */
    LOCKED_RETRY_LONGEST_MS = 50,
};

/* No event is older than this, so a channel cannot have begun with us before. */
static const int64_t EVENT_AGE_MAX = 2 * INSTANT_DAY;

struct waiting_share {
    struct share_event event; /* its texts are the arrays below */
    char team[SLACK_ID_SIZE];
    char channel[SLACK_ID_SIZE];
    char player[SLACK_ID_SIZE];
    struct ts_text thread_ts;

    int64_t deadline_ms;
    int64_t not_before_ms;
    int tries;
    bool alone; /* it was in a batch that Postgres refused */
    bool in_batch;

    /* What the last transaction found. Only for the thread whose batch it is in. */
    bool taken;
    char current_channel[SLACK_ID_SIZE];

    void (*done)(void *context, bool committed);
    void *context;
    struct waiting_share *next;
};

struct share_queue {
    const struct config *config;
    struct db_pool *pool;
    pthread_t threads[COMMITTERS];
    struct monitor monitor;
    struct waiting_share *first; /* shares stay here, in order, until they are done */
    struct waiting_share **end;
    int length;
    int in_batches;
    bool busy;      /* the queue was long when the last batch ended */
    bool gathering; /* a committer is waiting for more, and the other need not wake */
    bool stopping;
};

/* Shares of different channels, so that none depends on another's outcome. */
struct batch {
    const struct config *config;
    struct waiting_share *shares[BATCH_MAX];
    size_t count;
    int64_t deadline_ms;
};

static void take(struct game *game, const struct share_event *event, struct intake_request request)
{
    if (event->previous.share_count > 0) {
        struct delivery previous = event->delivery;
        previous.claim = event->previous;
        intake_take(game, &previous);
        intake_take(game, &event->delivery);
    } else {
        intake_decide(game, &event->delivery, request);
    }
    game_save(game);
}

/* The channel is locked, new, or has a new id. Either way the share is tried again. */
static void start_channel(struct db *db, struct waiting_share *share, int64_t now)
{
    int64_t began = share->event.delivery.claim.sent_at;
    if (began > now || began < now - EVENT_AGE_MAX) {
        began = now;
    }
    snprintf(share->current_channel, sizeof share->current_channel, "%s",
             db_channel_start(db, share->event.key, began));
}

/* Never waits for a channel's lock, so that one stuck channel cannot hold up the others. */
static void take_batch(struct db *db, void *context)
{
    const struct batch *batch = context;
    int64_t now = config_now(batch->config);
    struct game_request games[BATCH_MAX];
    struct intake_request intakes[BATCH_MAX];
    struct db_rows *installations[BATCH_MAX];
    for (size_t i = 0; db_batch(db, i, batch->count); i++) {
        const struct share_event *event = &batch->shares[i]->event;
        games[i] = game_request(db, event->key, CHANNEL_LOCK_IF_FREE, now);
        intakes[i] = intake_request(db, event->key, &event->delivery, now);
        installations[i] = tokens_request(batch->config, db, event->key.team);
    }
    for (size_t i = 0; db_batch(db, i, batch->count); i++) {
        struct waiting_share *share = batch->shares[i];
        if (!tokens_exist(batch->config, installations[i])) {
            share->taken = true; /* nothing is stored for a workspace that is not installed */
            continue;
        }
        struct game game;
        share->taken = game_receive(&game, db, games[i]);
        if (share->taken) {
            take(&game, &share->event, intakes[i]);
        }
    }
    for (size_t i = 0; i < batch->count; i++) {
        if (!batch->shares[i]->taken) {
            start_channel(db, batch->shares[i], now);
        }
    }
}

static bool has_channel(struct waiting_share *const *shares, size_t count,
                        const struct waiting_share *share)
{
    for (size_t i = 0; i < count; i++) {
        if (strcmp(shares[i]->channel, share->channel) == 0 &&
            strcmp(shares[i]->team, share->team) == 0) {
            return true;
        }
    }
    return false;
}

/*
 * Leaves the batch empty if nothing is ready, and then returns when to look again, or INT64_MAX.
 * A channel's shares go one at a time, in the order they came.
 */
static int64_t fill_batch(const struct share_queue *queue, struct batch *batch)
{
    int64_t now_ms = clock_steady_ms();
    int64_t next_ms = INT64_MAX;
    struct waiting_share *firsts[SHARE_QUEUE_MAX];
    size_t channels = 0;
    for (struct waiting_share *share = queue->first; share != NULL && batch->count < BATCH_MAX;
         share = share->next) {
        if (has_channel(firsts, channels, share)) {
            continue;
        }
        firsts[channels++] = share;
        if (share->in_batch || (share->alone && batch->count > 0)) {
            continue;
        }
        if (share->not_before_ms > now_ms) {
            next_ms = share->not_before_ms < next_ms ? share->not_before_ms : next_ms;
            continue;
        }
        batch->shares[batch->count++] = share;
        if (share->alone) {
            break;
        }
    }
    return next_ms;
}

/* Whether a share that was not committed gets another try. */
static bool try_again(struct waiting_share *share, const struct batch *batch, enum db_status status)
{
    int64_t now_ms = clock_steady_ms();
    if (status == DB_OK) {
        memcpy(share->channel, share->current_channel, sizeof share->channel);
        int wait_ms = LOCKED_RETRY_MS * share->tries++;
        share->not_before_ms =
            now_ms + (wait_ms < LOCKED_RETRY_LONGEST_MS ? wait_ms : LOCKED_RETRY_LONGEST_MS);
        return share->not_before_ms < share->deadline_ms;
    }
    if (status == DB_FAILED) {
        share->alone = true;
        return batch->count > 1;
    }
    /* The batch may only have run into an older share's deadline. */
    return now_ms >= batch->deadline_ms && now_ms < share->deadline_ms;
}

static void unlink_share(struct share_queue *queue, struct waiting_share *share)
{
    struct waiting_share **link = &queue->first;
    while (*link != share) {
        link = &(*link)->next;
    }
    *link = share->next;
    if (share->next == NULL) {
        queue->end = link;
    }
    queue->length--;
}

static int compare_channels(const void *left, const void *right)
{
    const struct waiting_share *a = *(struct waiting_share *const *)left;
    const struct waiting_share *b = *(struct waiting_share *const *)right;
    int by_team = strcmp(a->team, b->team);
    return by_team != 0 ? by_team : strcmp(a->channel, b->channel);
}

/* Called inside the monitor, which it leaves meanwhile. */
static void commit_batch(struct share_queue *queue, struct batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        struct waiting_share *share = batch->shares[i];
        share->in_batch = true;
        if (share->deadline_ms < batch->deadline_ms) {
            batch->deadline_ms = share->deadline_ms;
        }
    }
    queue->in_batches += (int)batch->count;
    monitor_leave(&queue->monitor);
    /* Batches that start the same new channels in different orders would deadlock. */
    qsort(batch->shares, batch->count, sizeof(struct waiting_share *), compare_channels);
    enum db_status status = db_transact(queue->pool, batch->deadline_ms, take_batch, batch);

    struct waiting_share *ended[BATCH_MAX];
    size_t ended_count = 0;
    monitor_enter(&queue->monitor);
    queue->in_batches -= (int)batch->count;
    queue->busy = queue->length >= BUSY_LENGTH;
    for (size_t i = 0; i < batch->count; i++) {
        struct waiting_share *share = batch->shares[i];
        share->in_batch = false;
        if ((status == DB_OK && share->taken) || !try_again(share, batch, status)) {
            unlink_share(queue, share);
            ended[ended_count++] = share;
        }
    }
    monitor_leave_changed(&queue->monitor);
    for (size_t i = 0; i < ended_count; i++) {
        ended[i]->done(ended[i]->context, status == DB_OK && ended[i]->taken);
        free(ended[i]);
    }
    monitor_enter(&queue->monitor);
}

/* Called inside the monitor, which it leaves meanwhile. */
static void gather(struct share_queue *queue)
{
    queue->gathering = true;
    for (int before = 0, waiting = 0;
         (waiting = queue->length - queue->in_batches) > before && waiting < BATCH_WORTHWHILE;
         before = waiting) {
        monitor_leave(&queue->monitor);
        nanosleep(&(struct timespec){.tv_nsec = GATHER_US * 1000L}, NULL);
        monitor_enter(&queue->monitor);
    }
    queue->gathering = false;
}

static void *run_committer(void *context)
{
    struct share_queue *queue = context;
    monitor_enter(&queue->monitor);
    while (queue->first != NULL || !queue->stopping) {
        if (queue->gathering) {
            monitor_wait(&queue->monitor);
            continue;
        }
        if (queue->busy) {
            gather(queue);
        }
        struct batch batch = {.config = queue->config, .deadline_ms = INT64_MAX};
        int64_t next_ms = fill_batch(queue, &batch);
        if (batch.count > 0) {
            commit_batch(queue, &batch);
        } else if (next_ms == INT64_MAX) {
            monitor_wait(&queue->monitor);
        } else {
            monitor_wait_until(&queue->monitor, next_ms);
        }
    }
    monitor_leave(&queue->monitor);
    return NULL;
}

struct share_queue *share_queue_start(const struct config *config, struct db_pool *pool)
{
    struct share_queue *queue = memory_new(1, sizeof *queue);
    queue->config = config;
    queue->pool = pool;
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

void share_queue_add(struct share_queue *queue, const struct share_event *event,
                     int64_t deadline_ms, void (*done)(void *context, bool committed),
                     void *context)
{
    struct waiting_share *share = copy_event(event);
    share->deadline_ms = deadline_ms;
    share->done = done;
    share->context = context;
    monitor_enter(&queue->monitor);
    bool accepted = queue->length < SHARE_QUEUE_MAX;
    if (accepted) {
        *queue->end = share;
        queue->end = &share->next;
        queue->length++;
    }
    if (queue->gathering) {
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
