/* Connections to Postgres, opened in the background as they are needed and after they are lost. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct connection;
struct db_pool;

struct db_pool_options {
    const char *url; /* must outlive the pool */
    int size;
    void (*log)(const char *message);
    /* Optional; see db_signal_work(). A commit that got no answer may yet take effect. */
    void (*on_work)(void *context, int queue, bool answered);
    void *context;
};

/* Transactions are unavailable until db_pool_start(). */
struct db_pool *db_pool_new(struct db_pool_options options);
void db_pool_start(struct db_pool *pool);

/* No transaction may be running. */
void db_pool_free(struct db_pool *pool);

#define DB_COMMITS_STUCK "its commits do not finish, as when a synchronous standby is lost"

/* A clause that says why a Postgres that answers was last of no use, or NULL. */
const char *db_pool_obstacle(const struct db_pool *pool);

/* Takes the reason from an attempt to connect that was made outside the pool. */
void db_pool_note_failure(struct db_pool *pool, const char *reason);

/* The rest is for the transaction runner. */

/* NULL at the deadline, or as soon as an attempt to connect has failed and none is open. */
struct connection *db_pool_acquire(struct db_pool *pool, int64_t deadline_ms);
void db_pool_return(struct db_pool *pool, struct connection *connection);

/* Closes a connection, and with `idle_too` the idle ones, which lead to the same server. */
void db_pool_drop(struct db_pool *pool, struct connection *connection, bool idle_too);

const struct db_pool_options *db_pool_options(const struct db_pool *pool);
