#include "server/game/pass.h"

#include <stdio.h>
#include <stdlib.h>

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/metrics.h"
#include "server/base/thread.h"
#include "server/slack/fields.h"

enum {
    CHANNELS_PER_BATCH = 16, /* few, since a share waits while its channel is locked */
    BATCH_MS = 5000,
    STATEMENT_MS = 3000,
    SHARED_STATEMENT_MS = 1000, /* while other channels are locked along with the slow one */
    BUSY_RETRY_MS = 20,
    BUSY_WAIT_MS = 2500, /* as long as a share may keep its channel locked */
    CHANNEL_WAIT_MINUTES = 5,
    SWEEP_WAIT_MINUTES_MAX = 16,
    SWEEP_FAULTS_MAX = 8, /* items, after which the fault is taken to be the sweep's */
};

static const char CHANNEL_PART[] = "channel";

/* A sweep, or without one the channels. */
struct part {
    const struct sweep *sweep;
    bool more;
    int64_t spent_ms;
    /* Of a sweep that has failed. These outlast the pass. */
    int wait_minutes;
    int64_t put_off_until;
    bool singly; /* until then it takes one item at a time, past those at fault */
    int at_fault;
};

struct pass {
    const struct config *config;
    struct db_pool *pool;
    struct part *parts;
    size_t part_count;
    int singly;            /* channels still to be taken one by one, to find the one at fault */
    int64_t busy_until_ms; /* when to stop waiting for locked channels, or 0 */
};

static enum db_status commit(const struct pass *pass, db_body *body, void *context)
{
    return db_transact(pass->pool, clock_steady_ms() + BATCH_MS, body, context);
}

struct sweeping {
    const struct config *config;
    struct part *part;
    struct sweep_item item;
};

static void run_sweep(struct db *db, void *context)
{
    struct sweeping *sweeping = context;
    struct part *part = sweeping->part;
    int64_t now = config_now(sweeping->config);
    db_limit_statements(db, STATEMENT_MS);
    part->more = part->singly ? part->sweep->run_one(db, now, &sweeping->item)
                              : part->sweep->run(db, sweeping->config, now);
}

static void do_nothing(struct db *db, void *context)
{
    (void)db;
    (void)context;
}

static void put_off(const struct pass *pass, struct part *part, const char *item)
{
    if (part->at_fault == 0 && part->wait_minutes < SWEEP_WAIT_MINUTES_MAX) {
        part->wait_minutes = part->wait_minutes > 0 ? 2 * part->wait_minutes : 1;
    }
    part->put_off_until = config_now(pass->config) + part->wait_minutes * INSTANT_MINUTE;
    part->more = part->singly = *item != '\0' && ++part->at_fault < SWEEP_FAULTS_MAX;
    log_error("cannot sweep %s: trying again in %d min", part->singly ? item : part->sweep->name,
              part->wait_minutes);
    metrics_count_put_off(part->sweep->name);
}

/* False if Postgres is unavailable. */
static bool step_sweep(const struct pass *pass, struct part *part)
{
    struct sweeping sweeping = {pass->config, part, {.skip = part->at_fault}};
    enum db_status status = commit(pass, run_sweep, &sweeping);
    if (status == DB_OK) {
        part->wait_minutes = part->singly ? part->wait_minutes : 0;
        return true;
    }
    /* A Postgres that has hung is no fault of the sweep's. */
    if (status == DB_UNAVAILABLE || commit(pass, do_nothing, NULL) != DB_OK) {
        return false;
    }
    if (part->sweep->run_one != NULL && !part->singly) {
        part->more = part->singly = true;
    } else {
        put_off(pass, part, sweeping.item.name);
    }
    return true;
}

struct channel_batch {
    int64_t now;
    int limit;
    struct tick_counts counts;
    bool passed_over; /* a channel was due, but locked */
    char first_team[SLACK_ID_SIZE];
    char first_channel[SLACK_ID_SIZE];
};

static void settle_channels(struct db *db, const struct channel_key *keys, size_t count,
                            struct channel_batch *batch)
{
    struct game_request games[CHANNELS_PER_BATCH];
    struct settle_request requests[CHANNELS_PER_BATCH];
    for (size_t i = 0; db_batch(db, i, count); i++) {
        games[i] = game_request(db, keys[i], CHANNEL_READ_ONLY, batch->now);
        requests[i] = settle_request(db, keys[i]);
    }
    struct game *opened = db_new(db, count, sizeof *opened);
    bool found[CHANNELS_PER_BATCH];
    for (size_t i = 0; i < count; i++) {
        found[i] = game_receive(&opened[i], db, games[i]);
    }
    for (size_t i = 0; db_batch(db, i, count); i++) {
        if (found[i]) {
            settle_prepare(&opened[i]);
        }
    }
    for (size_t i = 0; db_batch(db, i, count); i++) {
        if (found[i]) {
            game_settle(&opened[i], requests[i], &batch->counts);
            game_save(&opened[i]);
        }
    }
}

static void settle_batch(struct db *db, void *context)
{
    struct channel_batch *batch = context;
    struct channel_key *keys = NULL;
    db_limit_statements(db, batch->limit > 1 ? SHARED_STATEMENT_MS : STATEMENT_MS);
    size_t count = db_channels_lock_due(db, batch->now, batch->limit, &keys);
    batch->passed_over =
        (int)count < batch->limit && db_channels_count_due(db, batch->now) > (int64_t)count;
    if (count > 0) {
        snprintf(batch->first_team, sizeof batch->first_team, "%s", keys[0].team);
        snprintf(batch->first_channel, sizeof batch->first_channel, "%s", keys[0].channel);
    }
    batch->counts = (struct tick_counts){0};
    settle_channels(db, keys, count, batch);
}

static void postpone_first(struct db *db, void *context)
{
    const struct channel_batch *batch = context;
    db_channel_postpone(db, (struct channel_key){batch->first_team, batch->first_channel},
                        batch->now + CHANNEL_WAIT_MINUTES * INSTANT_MINUTE);
}

/* False once it has waited long enough. */
static bool wait_for_locked_channels(struct pass *pass)
{
    if (pass->busy_until_ms == 0) {
        pass->busy_until_ms = clock_steady_ms() + BUSY_WAIT_MS;
    }
    thread_sleep_ms(BUSY_RETRY_MS);
    return clock_steady_ms() < pass->busy_until_ms;
}

/* False if Postgres is unavailable. */
static bool step_channels(struct pass *pass, struct part *part, struct tick_counts *counts)
{
    struct channel_batch batch = {
        .now = config_now(pass->config),
        .limit = pass->singly > 0 ? 1 : CHANNELS_PER_BATCH,
    };
    enum db_status status = commit(pass, settle_batch, &batch);
    if (status == DB_OK) {
        tick_counts_add(counts, batch.counts);
        part->more = batch.counts.channels == batch.limit ||
                     (batch.passed_over && wait_for_locked_channels(pass));
        pass->singly -= pass->singly > 0;
        return true;
    }
    if (status != DB_FAILED || (pass->singly > 0 && batch.first_team[0] == '\0')) {
        return false;
    }
    if (pass->singly == 0) {
        pass->singly = CHANNELS_PER_BATCH;
        return true;
    }
    if (commit(pass, postpone_first, &batch) != DB_OK) {
        return false;
    }
    log_error("cannot tally %s/%s: trying again in %d minutes", batch.first_team,
              batch.first_channel, CHANNEL_WAIT_MINUTES);
    metrics_count_put_off(CHANNEL_PART);
    return true;
}

struct pass *pass_new(const struct config *config, struct db_pool *pool,
                      const struct sweep *const *sweeps)
{
    size_t count = 0;
    while (sweeps[count] != NULL) {
        count++;
    }
    struct pass *pass = memory_new(1, sizeof *pass);
    *pass = (struct pass){.config = config, .pool = pool, .part_count = count + 1};
    pass->parts = memory_new(pass->part_count, sizeof *pass->parts);
    for (size_t i = 0; i < count; i++) {
        pass->parts[i].sweep = sweeps[i];
        metrics_expect_put_off(sweeps[i]->name);
    }
    metrics_expect_put_off(CHANNEL_PART);
    return pass;
}

void pass_free(struct pass *pass)
{
    free(pass->parts);
    free(pass);
}

void pass_begin(struct pass *pass, enum pass_scope scope)
{
    int64_t now = config_now(pass->config);
    for (size_t i = 0; i < pass->part_count; i++) {
        struct part *part = &pass->parts[i];
        bool rested = now >= part->put_off_until;
        part->singly = part->singly && !rested;
        part->at_fault = rested ? 0 : part->at_fault;
        part->more = part->sweep == NULL || (scope == PASS_EVERYTHING && (rested || part->singly));
        part->spent_ms = 0;
    }
    pass->singly = 0;
    pass->busy_until_ms = 0;
}

enum pass_state pass_step(struct pass *pass, struct tick_counts *counts)
{
    struct part *next = NULL;
    for (struct part *part = pass->parts; part < pass->parts + pass->part_count; part++) {
        if (part->more && (next == NULL || part->spent_ms < next->spent_ms)) {
            next = part;
        }
    }
    if (next == NULL) {
        return PASS_DONE;
    }
    int64_t began_ms = clock_steady_ms();
    bool available =
        next->sweep != NULL ? step_sweep(pass, next) : step_channels(pass, next, counts);
    next->spent_ms += clock_steady_ms() - began_ms;
    return available ? PASS_UNDER_WAY : PASS_UNAVAILABLE;
}
