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
    struct query_list deferred[DB_LAST_LOCKS_COUNT];
    /* Places in `queued`, with NULL for its front: no call goes before `place`, and no item of a
     * batch begins before `batch_start`. */
    struct query *place;
    struct query *batch_start;
    void *notes;
    struct db *under_way; /* the stage before this one, until its results have been read */

    enum exchange outcome;
    struct buffer error;
    bool rolling_back;
    bool limits_lock_waits;
    bool limits_statements;

    struct final_action *final_actions;
    unsigned signalled_queues;
};

/* One call's part of a query's result. */
struct db_rows {
    struct db *db;
    struct query *query;
    int call; /* counts from 1, as WITH ORDINALITY does */

    const char *paged_sql; /* from db_query_paged() */
    const char *cursor;    /* while it has more pages */

    bool located;
    int first_row;
    int end_row;
    int next_row;
    int first_column;
};

void session_release(struct db *db);
