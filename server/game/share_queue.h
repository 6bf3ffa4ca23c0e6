/*
 * Commits the shares that arrive as events. Those that arrive while a commit is under way share
 * the next one, so the cost of a transaction is spread the more thinly the busier the server is.
 */
#pragma once

#include "server/game/share_batch.h"

enum {
    SHARE_QUEUE_MAX = 1024
};

struct share_queue;

struct share_queue *share_queue_start(const struct outbox *outbox);

/* Finishes what is queued first. */
void share_queue_stop(struct share_queue *queue);

/* Copies the event. `done` runs once, by the deadline, on any thread; at once if it is full. */
void share_queue_add(struct share_queue *queue, const struct share_event *event,
                     int64_t deadline_ms, void (*done)(void *context, bool committed),
                     void *context);

int share_queue_length(struct share_queue *queue);

/* The shares that could not be stored since the last that was. */
struct share_refusals {
    int count;
    int64_t last_ms;
};
struct share_refusals share_queue_refusals(struct share_queue *queue);
