#include "server/app/socket/census.h"

#include <stdlib.h>

#include "core/base/memory.h"
#include "db/workspaces/sockets.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/random.h"

enum {
    TRANSACTION_MS = 1000,
    RENEW_MS = 60 * 1000,
    RECOUNT_MS = 10 * 60 * 1000,
};

struct count {
    const struct socket_census *census;
    int connections;
    int strangers;
};

static bool transact(const struct socket_census *census, db_body *body, void *context)
{
    return db_transact(census->inbound->pool, clock_steady_ms() + TRANSACTION_MS, body, context) ==
           DB_OK;
}

static void enter(struct db *db, void *context)
{
    struct socket_census *census = context;
    census->ours = db_socket_renew(db, census->id);
}

struct socket_census census_begin(const struct inbound *inbound)
{
    struct socket_census census = {inbound, random_int64(), .renewed_ms = clock_steady_ms()};
    if (!transact(&census, enter, &census)) {
        census.ours = 0;
    }
    return census;
}

/* Replicas may have come or gone around the moment at which Slack counted. */
static void compare(struct db *db, void *context)
{
    struct count *count = context;
    int ours = db_socket_renew(db, count->census->id);
    ours = ours > count->census->ours ? ours : count->census->ours;
    count->strangers = count->connections > ours ? count->connections - ours : 0;
    db_socket_strangers_save(db, count->census->id, count->strangers);
}

void census_take(struct socket_census *census, const json_t *hello)
{
    struct count count = {census, .connections = (int)json_int_at(hello, "num_connections")};
    if (census->ours > 0 && transact(census, compare, &count) && count.strangers > 0) {
        log_warning("socket: " CENSUS_WARNING ". " CENSUS_REMEDY);
        census->recount_ms = clock_steady_ms() + RECOUNT_MS;
    }
}

static void commit_renewal(void *copy)
{
    transact(copy, enter, copy); /* the next makes up for one that failed */
    free(copy);
}

void census_renew(struct socket_census *census)
{
    if (clock_steady_ms() < census->renewed_ms + RENEW_MS) {
        return;
    }
    census->renewed_ms = clock_steady_ms();
    struct socket_census *copy = memory_new(1, sizeof *copy);
    *copy = *census;
    if (!workers_submit(census->inbound->workers, TASK_OF_NOBODY, commit_renewal, copy)) {
        free(copy);
    }
}

static void leave(struct db *db, void *id)
{
    db_socket_end(db, *(int64_t *)id);
}

void census_end(const struct socket_census *census)
{
    transact(census, leave, &(int64_t){census->id});
}
