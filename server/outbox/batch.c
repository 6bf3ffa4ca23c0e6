#include "server/outbox/batch.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "server/base/clock.h"
#include "server/base/random.h"
#include "server/outbox/outcome.h"
#include "server/outbox/wait.h"
#include "server/slack/tokens.h"

enum {
    SLOW_MS = 1000,
    PLANNING_MS = 2000, /* of a transaction, after which the rest of a claim is given back */
    LOCK_WAIT_MS = 50,  /* so that a locked channel does not hold up the others' jobs */
};

static const int LONG_TRANSACTION_MS[QUEUE_COUNT] = {
    [QUEUE_RECOUNTS] = 60000, [QUEUE_FILES] = 180000};

/* While Slack keeps up, nothing is overtaken or merged. */
static const int64_t OVERTAKEN_AFTER = 2 * INSTANT_SECOND;
static const int64_t MERGED_AFTER = 30 * INSTANT_SECOND;

struct ending {
    struct attempt *attempt;
    struct job_outcome outcome;
    struct db_rows *check;
};

static int compare_lanes(const void *left, const void *right)
{
    struct lane_key one = ((const struct ending *)left)->attempt->job.lease.lane;
    struct lane_key other = ((const struct ending *)right)->attempt->job.lease.lane;
    int order = strcmp(one.team, other.team);
    return order != 0 ? order : strcmp(one.name, other.name);
}

static struct ending *store_outcomes(struct db *db, struct batch *batch, int64_t now)
{
    size_t count = 0;
    struct ending *all = db_new(db, (size_t)batch->ended_count, sizeof *all);
    for (struct attempt *each = batch->ended; each != NULL; each = each->next) {
        all[count++].attempt = each;
    }
    /* The hooks of people's lanes lock those people, whom everyone locks in this order. */
    qsort(all, count, sizeof *all, compare_lanes);
    for (size_t i = 0; i < count; i++) {
        all[i].outcome = outcome_decide(db, all[i].attempt, now);
        db_lane_lock(db, all[i].attempt->job.lease.lane);
    }
    for (size_t i = 0; i < count; i++) {
        all[i].check = outcome_request_check(db, all[i].attempt, all[i].outcome);
    }
    for (size_t i = 0; i < count; i++) {
        outcome_store(db, all[i].attempt, all[i].outcome);
        int wait_ms = all[i].outcome.wait_ms;
        if (wait_ms > 0 && (batch->shortest_wait_ms == 0 || wait_ms < batch->shortest_wait_ms)) {
            batch->shortest_wait_ms = wait_ms;
        }
    }
    return all;
}

static void claim(struct db *db, struct batch *batch, int64_t now)
{
    const struct config *config = batch->outbox->config;
    struct claim_terms terms = {
        .queue = (int)batch->queue,
        .limit = batch->claim_limit,
        .token = random_int64(),
        .lease_ms = wait_lease_ms(config) + (batch->queue == QUEUE_FILES ? FILE_DIGEST_MS : 0),
        .now = now,
        .overtake_by = now - OVERTAKEN_AFTER,
        .merge_by = now - MERGED_AFTER,
    };
    int64_t leased_ms = clock_steady_ms();
    struct claim_result result = db_outbox_claim(db, terms);
    int64_t plan_until_ms = clock_steady_ms() + PLANNING_MS;
    struct db_rows **tokens = db_new(db, result.count, sizeof(struct db_rows *));
    for (size_t i = 0; i < result.count; i++) {
        tokens[i] = tokens_request(config, db, result.jobs[i].lane.team);
    }
    for (size_t i = 0; i < result.count; i++) {
        struct attempt *attempt = attempt_new(batch->outbox, &result.jobs[i], terms, leased_ms);
        attempt_push(&batch->claimed, attempt);
        if (!db_failed(db) && clock_steady_ms() < plan_until_ms) {
            attempt_plan(db, attempt, &result.jobs[i], tokens[i]);
        }
    }
    batch->claimed_count = (int)result.count;
    batch->claim_failed = result.count > 0 && db_failed(db);
    batch->queue_is_empty = result.queue_is_empty;
}

static bool locks_rows(const struct batch *batch)
{
    return batch->ended != NULL && outcome_locks_rows(batch->ended);
}

static void run_batch(struct db *db, void *context)
{
    struct batch *batch = context;
    int64_t now = config_now(batch->outbox->config);
    attempt_free_all(&batch->claimed);
    if (locks_rows(batch)) {
        db_limit_lock_waits(db, LOCK_WAIT_MS);
        int left_ms = (int)(batch->deadline_ms - clock_steady_ms()) - DB_CANCEL_MARGIN_MS;
        db_limit_statements(db, left_ms > 0 ? left_ms : 1);
        /* Or replicas would take long work from each other for ever. */
        if (!db_lease_pin(db, batch->ended->job.lease)) {
            db_roll_back(db);
        }
    }
    const struct ending *endings = store_outcomes(db, batch, now);
    if (batch->claim_limit > 0) {
        claim(db, batch, now);
    }
    /* Read after the claim, the checks cost no round trip of their own. */
    for (int i = 0; i < batch->ended_count; i++) {
        outcome_check(db, endings[i].attempt, endings[i].outcome, endings[i].check);
    }
}

enum db_status batch_commit(struct batch *batch)
{
    int long_ms = locks_rows(batch) ? LONG_TRANSACTION_MS[batch->queue] : 0;
    int64_t began_ms = clock_steady_ms();
    batch->deadline_ms = began_ms + (long_ms > 0 ? long_ms : TRANSACTION_MS);
    enum db_status status = db_transact(batch->outbox->pool, batch->deadline_ms, run_batch, batch);
    batch->slow = clock_steady_ms() - began_ms >= SLOW_MS;
    if (batch->ended != NULL) {
        batch->ended->blameless = status == DB_STARVED || (batch->slow && long_ms == 0);
    }
    return batch->claim_failed || status == DB_STARVED ? DB_FAILED : status;
}

enum db_status batch_put_off(const struct batch *batch)
{
    return db_transact(batch->outbox->pool, clock_steady_ms() + TRANSACTION_MS, outcome_put_off,
                       batch->ended != NULL ? batch->ended : batch->claimed);
}
