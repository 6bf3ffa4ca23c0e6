#include "db/engine/pool.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/base/memory.h"
#include "db/engine/connection.h"

enum {
    REDIAL_PAUSE_MS = 100
};

struct db_pool {
    struct db_pool_options options;
    pthread_t dialler;
    pthread_mutex_t lock;
    pthread_cond_t wanted;   /* wakes the dialler */
    pthread_cond_t supplied; /* wakes those who wait for a connection */
    struct connection *idle; /* the most recently used first */
    int idle_count;
    int open_count;
    int waiting;
    unsigned failed_dials;
    const char *_Atomic obstacle;
    bool started;
    bool stopping;
};

static void add_idle(struct db_pool *pool, struct connection *connection)
{
    connection->next_idle = pool->idle;
    pool->idle = connection;
    pool->idle_count++;
    pthread_cond_signal(&pool->supplied);
}

static struct connection *take_idle(struct db_pool *pool)
{
    struct connection *connection = pool->idle;
    pool->idle = connection->next_idle;
    pool->idle_count--;
    return connection;
}

static void close_one(struct db_pool *pool, struct connection *connection)
{
    connection_close(connection);
    pool->open_count--;
    pthread_cond_signal(&pool->wanted);
}

void db_pool_note_failure(struct db_pool *pool, const char *reason)
{
    pool->obstacle = dial_met_read_only(reason) ? "it is read-only" : NULL;
}

const char *db_pool_obstacle(const struct db_pool *pool)
{
    return pool->obstacle;
}

/*
 * A commit that waits for a lost standby outlives its connection, so it counts against the pool,
 * whose last place is kept for asking again. Cancelling it would show a share that the standby
 * lacks, and Slack's next try would then be acknowledged.
 */
static bool has_room_for(struct db_pool *pool, const struct connection *connection)
{
    pthread_mutex_lock(&pool->lock);
    int taken = pool->open_count + connection->stuck_commits;
    pthread_mutex_unlock(&pool->lock);
    int size = pool->options.size;
    return connection->stuck_commits == 0 || size == 1 || taken + 1 < size;
}

/* Logs only a change, since an outage fails many attempts. */
static struct connection *dial(struct db_pool *pool, bool *failing)
{
    struct buffer error = {0};
    struct connection *connection = connection_open(pool->options.url, &error);
    if (connection != NULL && !has_room_for(pool, connection)) {
        connection_close(connection);
        connection = NULL;
        pool->obstacle = DB_COMMITS_STUCK;
        buffer_add(&error, DB_COMMITS_STUCK);
    } else {
        db_pool_note_failure(pool, buffer_text(&error));
    }
    if (connection == NULL && !*failing) {
        struct buffer line = {0};
        buffer_printf(&line, "cannot connect: %s", buffer_text(&error));
        pool->options.log(buffer_text(&line));
        buffer_release(&line);
    } else if (connection != NULL && *failing) {
        pool->options.log("connected again");
    }
    *failing = connection == NULL;
    buffer_release(&error);
    return connection;
}

/* Connecting blocks, because libpq's non-blocking way never moves on from a hung host. */
static void *run_dialler(void *context)
{
    struct db_pool *pool = context;
    bool failing = false;
    pthread_mutex_lock(&pool->lock);
    while (!pool->stopping) {
        if (pool->waiting <= pool->idle_count || pool->open_count >= pool->options.size) {
            pthread_cond_wait(&pool->wanted, &pool->lock);
            continue;
        }
        pthread_mutex_unlock(&pool->lock);
        if (failing) {
            nanosleep(&(struct timespec){.tv_nsec = REDIAL_PAUSE_MS * 1000000L}, NULL);
        }
        struct connection *connection = dial(pool, &failing);
        pthread_mutex_lock(&pool->lock);
        if (connection != NULL) {
            pool->open_count++;
            add_idle(pool, connection);
        } else {
            pool->failed_dials++;
            pthread_cond_broadcast(&pool->supplied);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

struct db_pool *db_pool_new(struct db_pool_options options)
{
    struct db_pool *pool = memory_new(1, sizeof *pool);
    pool->options = options;
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wanted, NULL);
    pthread_condattr_t monotonic;
    pthread_condattr_init(&monotonic);
    pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    pthread_cond_init(&pool->supplied, &monotonic);
    pthread_condattr_destroy(&monotonic);
    return pool;
}

void db_pool_start(struct db_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->started = true;
    if (pthread_create(&pool->dialler, NULL, run_dialler, pool) != 0) {
        abort();
    }
    pthread_mutex_unlock(&pool->lock);
}

void db_pool_free(struct db_pool *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_signal(&pool->wanted);
    pthread_mutex_unlock(&pool->lock);
    if (pool->started) {
        pthread_join(pool->dialler, NULL);
    }
    while (pool->idle != NULL) {
        connection_close(take_idle(pool));
    }
    pthread_cond_destroy(&pool->supplied);
    pthread_cond_destroy(&pool->wanted);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

struct connection *db_pool_acquire(struct db_pool *pool, int64_t deadline_ms)
{
    struct timespec deadline = {(time_t)(deadline_ms / 1000), (long)(deadline_ms % 1000) * 1000000};
    struct connection *connection = NULL;
    pthread_mutex_lock(&pool->lock);
    unsigned failed_dials = pool->failed_dials;
    while (pool->started && connection == NULL) {
        if (pool->idle != NULL) {
            connection = take_idle(pool);
            if (!connection_is_quiet(connection)) {
                close_one(pool, connection);
                connection = NULL;
            }
            continue;
        }
        bool unreachable = pool->open_count == 0 && pool->failed_dials != failed_dials;
        if (unreachable || clock_steady_ms() >= deadline_ms) {
            break;
        }
        pool->waiting++;
        pthread_cond_signal(&pool->wanted);
        pthread_cond_timedwait(&pool->supplied, &pool->lock, &deadline);
        pool->waiting--;
    }
    pthread_mutex_unlock(&pool->lock);
    return connection;
}

void db_pool_return(struct db_pool *pool, struct connection *connection)
{
    pthread_mutex_lock(&pool->lock);
    add_idle(pool, connection);
    pthread_mutex_unlock(&pool->lock);
}

void db_pool_drop(struct db_pool *pool, struct connection *connection, bool idle_too)
{
    pthread_mutex_lock(&pool->lock);
    close_one(pool, connection);
    while (idle_too && pool->idle != NULL) {
        close_one(pool, take_idle(pool));
    }
    pthread_mutex_unlock(&pool->lock);
}

const struct db_pool_options *db_pool_options(const struct db_pool *pool)
{
    return &pool->options;
}
