#include "server/app/storage.h"

#include <stdio.h>

#include "db/engine/pool.h"
#include "db/workspaces/overview.h"
#include "server/base/clock.h"
#include "server/game/share_queue.h"

enum {
    VERDICT_MS = 1000,
    LOCK_WAIT_MS = SHARE_BATCH_SLOW_MS,
    REFUSALS_REMEMBERED_MS = 30000,
};

static void set_problem(struct storage *storage, const char *problem)
{
    snprintf(storage->problem, sizeof storage->problem, "%s", problem != NULL ? problem : "");
}

static void rehearse(struct db *db, void *context)
{
    struct storage *storage = context;
    db_limit_lock_waits(db, LOCK_WAIT_MS);
    const char *problem = db_storage_problem(db);
    set_problem(storage, problem);
    if (problem == NULL) {
        db_storage_rehearse(db);
        db_wait(db);
    }
    storage->reachable = !db_failed(db);
}

static struct storage probe(struct db_pool *pool, int64_t deadline_ms)
{
    struct storage storage = {0};
    enum db_status status = db_transact(pool, deadline_ms, rehearse, &storage);
    if (status == DB_LOCKED) {
        set_problem(&storage, "another session holds a lock on one of its tables");
    } else if (status == DB_FAILED) {
        set_problem(&storage, "it refuses a write, and the log says why");
    } else if (status != DB_OK) {
        set_problem(&storage, storage.reachable ? DB_COMMITS_STUCK : db_pool_obstacle(pool));
    }
    storage.reachable |= storage.problem[0] != '\0';
    return storage;
}

struct storage storage_examine(const struct app *app, int64_t deadline_ms)
{
    static struct storage verdict;
    static int64_t judged_ms;
    static int64_t troubled_ms; /* refusals until then are explained */
    struct share_refusals refusals = share_queue_refusals(app->inbound.shares);
    if (!verdict.reachable || refusals.last_ms > judged_ms ||
        clock_steady_ms() >= judged_ms + VERDICT_MS) {
        bool was_troubled = judged_ms != 0 && (!verdict.reachable || verdict.problem[0] != '\0');
        verdict = probe(app->pool, deadline_ms);
        judged_ms = clock_steady_ms();
        troubled_ms = was_troubled ? judged_ms : troubled_ms;
    }
    bool unexplained = refusals.last_ms > troubled_ms &&
                       refusals.last_ms > clock_steady_ms() - REFUSALS_REMEMBERED_MS;
    verdict.shares_refused = unexplained ? refusals.count : 0;
    return verdict;
}
