/*
 * Transactions and statements.
 *
 * Statements run in the order of their calls. They are queued, and travel to Postgres together
 * when a row is first read or the transaction ends. After a failure every statement does nothing
 * and returns no rows, and db_transact() reports it: a body need not check each step.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "core/base/buffer.h"

struct db;
struct db_pool;
struct db_rows;

/* Postgres is asked to give up this much before a deadline, which saves the connection. */
enum {
    DB_CANCEL_MARGIN_MS = 100
};

enum db_status {
    DB_OK,
    DB_ROLLED_BACK, /* the body asked for it */
    DB_UNAVAILABLE, /* unreachable or out of time; a commit that was under way may have happened */
    DB_FAILED,      /* Postgres refused a statement, or see db_limit_statements() */
    DB_STARVED,     /* out of disk or memory; DB_UNAVAILABLE without db_limit_statements() */
    DB_LOCKED,      /* only after db_limit_lock_waits() */
};

/* May run again after a conflict or a lost connection, so it must not reply or call Slack. */
typedef void db_body(struct db *db, void *context);

/* Deadlines are by clock_steady_ms(). */
enum db_status db_transact(struct db_pool *pool, int64_t deadline_ms, db_body *body, void *context)
    __attribute__((warn_unused_result));

/* Read-only, on one snapshot. The body runs at most once. */
enum db_status db_snapshot(struct db_pool *pool, int64_t deadline_ms, db_body *body, void *context)
    __attribute__((warn_unused_result));

/* For a thread that has other work: a longer wait for a lock ends the transaction, quietly. */
void db_limit_lock_waits(struct db *db, int milliseconds);

/*
 * For work that can be made smaller: no further statement may take longer, and running out of time
 * is then DB_FAILED, the fault of the work and not of Postgres.
 */
void db_limit_statements(struct db *db, int milliseconds);

/* Waits until what is queued has run, at the price of a round trip. */
void db_wait(struct db *db);

/* The second undoes the statements since the first, but not what was deferred or noted. */
void db_savepoint(struct db *db);
void db_roll_back_to_savepoint(struct db *db);

/*
 * A stretch of a long transaction with memory of its own, so that the whole need not fit. Until it
 * is closed, the stage stands in for `db`, which must run nothing. Closing it runs what is queued
 * or deferred, and passes a failure on to `db`. Its db_on_commit() actions never run.
 */
struct db *db_stage_open(struct db *db) __attribute__((returns_nonnull));
void db_stage_close(struct db *db, struct db *stage);

/* Returns a stage in place of this one, which can be filled while Postgres runs this one. */
struct db *db_stage_follow(struct db *stage) __attribute__((returns_nonnull));

void db_roll_back(struct db *db);
bool db_failed(const struct db *db);

/* Calls `action` once the transaction has committed. Memory from db_new() is still valid then. */
void db_on_commit(struct db *db, void (*action)(void *context), void *context);

/* Tells the pool's listener, after the commit, that this outbox queue has new work. */
void db_signal_work(struct db *db, int queue);

/* Zeroed memory that lasts until the transaction ends. */
void *db_new(struct db *db, size_t count, size_t size) __attribute__((returns_nonnull));
struct arena *db_arena(struct db *db);
#define db_printf(db, ...) arena_printf(db_arena(db), __VA_ARGS__)

/* Numbers by name, until the transaction ends. Recalling what was never noted leaves `value`. */
void db_note(struct db *db, const char *key, int64_t value);
bool db_recall(const struct db *db, const char *key, int64_t *value);

struct db_value {
    enum {
        DB_VALUE_NULL,
        DB_VALUE_TEXT,
        DB_VALUE_INT,
    } type;
    const char *text;
    int64_t number;
};

struct db_args {
    const struct db_value *values;
    size_t count;
};

#define DB_ARGS(...)                                                                               \
    ((struct db_args){(const struct db_value[]){__VA_ARGS__},                                      \
                      sizeof((const struct db_value[]){__VA_ARGS__}) / sizeof(struct db_value)})
#define DB_NO_ARGS ((struct db_args){0})

/* Names a channel, in every table that has rows for one. As arguments it is two. */
struct channel_key {
    const char *team;
    const char *channel;
};
#define DB_KEY(key) db_text((key).team), db_text((key).channel)

struct db_value db_text(const char *text); /* NULL is SQL's NULL */
struct db_value db_int(int64_t number);
struct db_value db_int_or_null(int64_t number, int64_t null_number);
struct db_value db_bool(bool flag);

/* An array's text. A gathered statement takes these as text[], and casts each. */
struct db_value db_ints(struct db *db, const int *numbers, size_t count);

/* The ordinary way to run SQL. Copies the arguments; `sql` must last as long as the transaction. */
struct db_rows *db_query(struct db *db, const char *sql, struct db_args args)
    __attribute__((returns_nonnull));

/* Waits for a statement's first row, and moves to it. If there is none, each column is NULL. */
struct db_rows *db_query_row(struct db *db, const char *sql, struct db_args args)
    __attribute__((returns_nonnull));

/* Runs each of a list of statements, which ends with NULL. */
void db_query_each(struct db *db, const char *const *list, struct db_args args);

/*
 * For a SELECT whose result may not fit in memory: its rows come a page at a time, so their texts
 * last only until the next row, and db_count() is of no use. It must have no LIMIT.
 */
struct db_rows *db_query_paged(struct db *db, const char *sql, struct db_args args)
    __attribute__((returns_nonnull));

/*
 * For shares, ticks, the outbox and restore. Calls in a row become one execution, in which each
 * parameter is an array with an element for each call. If there are rows, their first column is the
 * ordinality of the call and orders them: each call sees its own, with the other columns counted
 * from 0. The calls of one execution do not see each other's writes.
 */
struct db_rows *db_gather(struct db *db, const char *sql, struct db_args args)
    __attribute__((returns_nonnull));

void db_batch_turn(struct db *db, size_t item, size_t count);

/*
 * The condition of a loop over items that do not depend on each other:
 *
 *     for (size_t i = 0; db_batch(db, i, count); i++)
 *
 * Each item's statements keep their order, but its gathered calls may join those of earlier items.
 * So code written for one channel is cheap for a hundred. The loop must run to its end, unnested.
 */
static inline bool db_batch(struct db *db, size_t item, size_t count)
{
    db_batch_turn(db, item, count);
    return item < count; /* inline, so that the analyser sees the bound */
}

/* The end of the lock order: rows that the transactions of different channels share. */
enum db_last_locks {
    DB_LOCKS_PEOPLE,
    DB_LOCKS_PAUSES,
    DB_LOCKS_ERRORS,
    DB_LOCKS_LANES,
    DB_LOCKS_JOBS,
    DB_LAST_LOCKS_COUNT,
};

/*
 * A gathered write that waits for the commit, to hold its locks briefly and take them in one order.
 * No statement of the transaction sees it: where a later read needs it, leave a db_note().
 */
void db_defer(struct db *db, enum db_last_locks locks, const char *sql, struct db_args args);

/* Stops the deferred writes from waiting, for a transaction that goes on to lock lanes itself. */
void db_run_deferred(struct db *db);

/* The transaction of the rows, which last until it ends. */
struct db *db_of(const struct db_rows *rows);

/* Moves to the next row, at first to the first. If there is none, false, and it stays put. */
bool db_next(struct db_rows *rows);
size_t db_count(struct db_rows *rows);

/* Frees a large result before the transaction ends, with the texts that were read from it. */
void db_discard(struct db_rows *rows);

/* Columns of the current row. NULL reads as NULL, 0, false or no elements. */
bool db_is_null(const struct db_rows *rows, int column);
const char *db_get_text(const struct db_rows *rows, int column);
int64_t db_get_int64(const struct db_rows *rows, int column);
int db_get_int(const struct db_rows *rows, int column);
bool db_get_bool(const struct db_rows *rows, int column);
int *db_get_ints(const struct db_rows *rows, int column, size_t *count);
