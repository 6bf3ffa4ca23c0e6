/* The state of one attempt at a transaction. Internal to db/. */
#pragma once

#include "core/base/memory.h"
#include "db/engine/connection.h"

struct query_list {
    struct query *first;
    struct query *last;
};

struct db {
    struct connection *connection;
    int64_t deadline_ms;
    struct arena arena;

    struct query_list sent;
    struct query_list queued;
    struct query_list at_commit;
    struct query_list last;
    struct query *gathering; /* the queued queries from here on may take more calls */

    enum exchange outcome;
    struct buffer error;
    bool rolling_back;
    bool limits_lock_waits;

    struct commit_action *commit_actions;
    unsigned signalled_queues;
};

/* Runs what is queued. */
void session_flush(struct db *db);

/* Queues the statements that were waiting for the commit. */
void session_queue_last_writes(struct db *db);

void session_release(struct db *db);
