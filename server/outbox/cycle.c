#include "server/outbox/cycle.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "server/base/clock.h"
#include "server/base/random.h"
#include "server/outbox/settlement.h"
#include "server/outbox/wait.h"
#include "server/slack/tokens.h"

enum {
    TRANSACTION_MS = 5000,
    RECOUNT_MS = 60000,
    PLANNING_MS = 2000, /* of a transaction, after which the rest of a claim is given back */
    LOCK_WAIT_MS = 50,  /* so that a locked channel does not hold up the others' jobs */
    /* For this long a handed job counts as in flight, which no erasure or pause stops. */
    HANDED_MS = 1000,
};

/* While Slack keeps up, nothing is overtaken or merged. */
static const int64_t OVERTAKEN_AFTER = 2 * INSTANT_SECOND;
static const int64_t MERGED_AFTER = 30 * INSTANT_SECOND;

struct settling {
    struct attempt *attempt;
    struct settlement settlement;
    struct db_rows *lease;
    struct db_rows *stored;
};

static int compare_lanes(const void *left, const void *right)
{
    struct lane_key one = ((const struct settling *)left)->attempt->job.lease.lane;
    struct lane_key other = ((const struct settling *)right)->attempt->job.lease.lane;
    int order = strcmp(one.team, other.team);
    return order != 0 ? order : strcmp(one.name, other.name);
}

/* Returns a list that ends with one that has no attempt. */
static struct settling *settle(struct db *db, struct cycle *cycle, int64_t now)
{
    size_t count = 0;
    for (const struct attempt *each = cycle->settling; each != NULL; each = each->next) {
        count++;
    }
    struct settling *all = db_new(db, count + 1, sizeof *all);
    struct lease *leases = db_new(db, count, sizeof *leases);
    size_t next = 0;
    for (struct attempt *each = cycle->settling; each != NULL; each = each->next) {
        all[next++].attempt = each;
    }
    /* The hooks of people's lanes lock those people, whom everyone locks in this order. */
    qsort(all, count, sizeof *all, compare_lanes);
    for (size_t i = 0; i < count; i++) {
        all[i].settlement = settlement_decide(db, all[i].attempt, now);
        leases[i] = all[i].attempt->job.lease;
        if (all[i].attempt->job.id == 0) {
            db_lane_await(db, leases[i].lane);
        }
    }
    struct db_rows **held = db_leases_lock(db, leases, count);
    for (size_t i = 0; db_batch(db, i, count); i++) {
        int wait_ms = all[i].settlement.wait_ms;
        if (wait_ms > 0 && (cycle->shortest_wait_ms == 0 || wait_ms < cycle->shortest_wait_ms)) {
            cycle->shortest_wait_ms = wait_ms;
        }
        all[i].lease = held[i];
        all[i].stored = settlement_store(db, all[i].attempt, all[i].settlement);
    }
    return all;
}

static void plan(struct db *db, struct cycle *cycle, struct attempt *attempt,
                 const struct claimed_job *claimed, bool has_time)
{
    attempt_push(&cycle->claimed, attempt);
    if (has_time && cycle->culprit == NULL) {
        attempt_plan(db, attempt, claimed);
        cycle->culprit = db_failed(db) ? attempt : NULL;
    }
}

static void claim(struct db *db, struct cycle *cycle, int64_t now)
{
    const struct outbox *outbox = cycle->outbox;
    struct tenure tenure = {random_int64(), clock_steady_ms()};
    int limit = cycle->claim_limit;
    for (struct handed_job *each = cycle->handed; each != NULL; each = each->next) {
        each->claimed.installation = tokens_request(outbox->config, db, each->claimed.lane.team);
        limit -= limit > 0;
    }
    struct claim_terms terms = {
        .queue = (int)cycle->queue,
        .limit = limit,
        .token = tenure.token,
        .lease_ms = wait_lease_ms(outbox->config),
        .now = now,
        .overtake_by = now - OVERTAKEN_AFTER,
        .gather_by = now - MERGED_AFTER,
    };
    struct claim_result result = db_outbox_claim(db, terms);
    if (db_failed(db)) {
        return;
    }
    int64_t plan_until_ms = clock_steady_ms() + PLANNING_MS;
    cycle->queue_is_empty = result.queue_is_empty;
    for (size_t i = 0; i < result.count; i++) {
        result.jobs[i].installation = tokens_request(outbox->config, db, result.jobs[i].lane.team);
    }
    int room = cycle->claim_limit;
    for (struct handed_job *each = cycle->handed; each != NULL; each = each->next) {
        struct attempt *attempt = attempt_new(outbox, &each->claimed, each->tenure, now);
        attempt->job.payload = each->payload;
        each->payload = NULL;
        bool fresh = attempt->job.id != 0 && clock_steady_ms() < each->tenure.began_ms + HANDED_MS;
        plan(db, cycle, attempt, &each->claimed, room-- > 0 && fresh);
    }
    for (size_t i = 0; i < result.count; i++) {
        plan(db, cycle, attempt_new(outbox, &result.jobs[i], tenure, now), &result.jobs[i],
             clock_steady_ms() < plan_until_ms);
    }
}

static void run_cycle(struct db *db, void *context)
{
    struct cycle *cycle = context;
    int64_t now = config_now(cycle->outbox->config);
    attempt_free_all(&cycle->claimed);
    cycle->culprit = NULL;
    if (cycle->settling != NULL && settlement_is_alone(cycle->settling)) {
        db_limit_lock_waits(db, LOCK_WAIT_MS);
    }
    struct settling *settled = settle(db, cycle, now);
    if (cycle->claim_limit > 0 || cycle->handed != NULL) {
        claim(db, cycle, now);
    }
    /* Whoever has a lost lane now runs its job's hooks too. Read last, this costs no round trip. */
    for (; settled->attempt != NULL; settled++) {
        if (!db_next(settled->lease)) {
            db_roll_back(db);
        }
        settlement_check(db, settled->attempt, settled->stored);
    }
}

enum db_status cycle_commit(struct cycle *cycle)
{
    struct db_pool *pool = cycle->outbox->pool;
    int allowed_ms = cycle->queue == QUEUE_RECOUNTS ? RECOUNT_MS : TRANSACTION_MS;
    enum db_status status = db_transact(pool, clock_steady_ms() + allowed_ms, run_cycle, cycle);
    if (cycle->culprit != NULL && db_transact(pool, clock_steady_ms() + TRANSACTION_MS,
                                              settlement_set_back, cycle->culprit) == DB_OK) {
        cycle->shortest_wait_ms = 1; /* the rest of the claim is ready now */
        status = DB_ROLLED_BACK;
    }
    if (status != DB_OK) {
        attempt_free_all(&cycle->claimed);
    }
    return status;
}
