/* One connection, in pipeline mode, that never blocks past a deadline. Internal to db/. */
#pragma once

#include <libpq-fe.h>

#include "core/base/buffer.h"
#include "db/engine/clock.h"
#include "db/engine/db.h"

enum {
    CONNECTION_PREPARED_MAX = 256
};

struct connection {
    PGconn *link;
    bool can_prepare; /* false behind a pooler, where each transaction may get another session */
    /* Their SQL. A statement is named after its index. NULL where preparing failed. */
    char *prepared[CONNECTION_PREPARED_MAX];
    size_t prepared_count;
    unsigned cursors;  /* declared so far, to name the next */
    int stuck_commits; /* of any replica, when it was opened */
    struct connection *next_idle;
};

/* One execution of a statement. */
struct query {
    const char *sql;
    const char **parameters;
    size_t parameter_count;
    struct buffer *arrays; /* of a gathered statement: its parameters while they grow */
    int calls;
    bool once; /* not worth preparing */
    char **preparing;
    PGresult *result; /* NULL until it has run, and after a failure */
    struct query *next;
};

enum exchange {
    EXCHANGE_OK,
    EXCHANGE_CONFLICT, /* worth repeating */
    EXCHANGE_REFUSED,
    EXCHANGE_LOCKED,    /* lock_timeout */
    EXCHANGE_CANCELLED, /* Postgres ended a statement that ran out of time */
    EXCHANGE_STARVED,   /* out of disk or memory */
    EXCHANGE_LOST,      /* the connection is of no more use */
    EXCHANGE_SILENT,    /* the same, because the deadline passed */
};

/*
 * Finds the server that can be written to. Blocks for a few seconds a host at most. On failure
 * returns NULL and adds the reason.
 */
PGconn *dial_primary(const char *url, struct buffer *error);

/* Whether that reason is a server which answers, but takes no writes. */
bool dial_met_read_only(const char *reason);

/* Blocks as dial_primary() does. On failure returns NULL and adds the reason. */
struct connection *connection_open(const char *url, struct buffer *error);
void connection_close(struct connection *connection);

/* Whether an idle connection has heard nothing from the server, such as its goodbye. */
bool connection_is_quiet(const struct connection *connection);

/* Sends and receives until PQgetResult() will not block. */
enum exchange connection_await(PGconn *link, int64_t deadline_ms);

/* What a failed result means. Adds its message to `error`, less any value that it quotes. */
enum exchange connection_explain(const PGresult *failure, struct buffer *error);

/* Runs a list of queries in one round trip. On failure adds the reason to `error`. */
enum exchange connection_exchange(struct connection *connection, struct query *queries,
                                  int64_t deadline_ms, struct buffer *error);

/* The same in steps, for a caller with other work to do between the flush and the results. */
enum exchange connection_send(struct connection *connection, struct query *queries);
void connection_flush(struct connection *connection, int64_t deadline_ms);
enum exchange connection_receive(struct connection *connection, struct query *queries,
                                 enum exchange sent, int64_t deadline_ms, struct buffer *error);
