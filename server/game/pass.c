#include "server/game/pass.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/metrics.h"
#include "server/base/thread.h"

enum {
    CHANNELS_PER_BATCH = 16, /* few, since a share waits while its channel is locked */
    BATCH_MS = 5000,
    STATEMENT_MS = 3000,
    SHARED_STATEMENT_MS = 1000, /* while other items are locked along with the slow one */
    LOCKED_RETRY_MS = 20,
    LOCKED_WAIT_MS = 2500, /* as long as a share may keep its channel locked */
    CHANNEL_WAIT_MINUTES = 5,
    WAIT_MINUTES_MAX = 16,
    SKIP_MAX = 8, /* items at fault, after which the fault is taken to be the sweep's */
};

struct sweep_progress {
    const struct sweep *sweep;
    bool more;
    int limit;
    int64_t spent_ms;
    /* These outlast the pass. */
    int skip;
    int64_t skip_until;
    int wait_minutes;
};

struct pass {
    const struct config *config;
    struct db_pool *pool;
    struct sweep_progress *sweeps;
    size_t count;
    int64_t locked_until_ms; /* when to stop waiting for locked channels, or 0 */
};

void sweep_took(struct db *db, struct sweep_batch *batch, size_t count, const char *first)
{
    batch->count = count;
    snprintf(batch->first, sizeof batch->first, "%s", first);
    if (count > 1) {
        db_limit_statements(db, SHARED_STATEMENT_MS);
    }
}

static bool sweep_channels(struct db *db, struct sweep_batch *batch)
{
    struct channel_key *keys = NULL;
    size_t count = db_channels_lock_due(db, batch->now, batch->limit, &keys);
    bool full = (int)count == batch->limit;
    batch->some_locked = !full && db_channels_count_due(db, batch->now) > (int64_t)count;
    if (count > 0) {
        sweep_took(db, batch, count, db_printf(db, "%s/%s", keys->team, keys->channel));
    }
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
    return full;
}

static const struct sweep CHANNELS = {"channel", sweep_channels, CHANNELS_PER_BATCH};

static bool commits(const struct pass *pass, db_body *body, void *context)
{
    return db_transact(pass->pool, clock_steady_ms() + BATCH_MS, body, context) == DB_OK;
}

static void postpone_channel(struct db *db, void *context)
{
    const struct sweep_batch *batch = context;
    int slash = (int)strcspn(batch->first, "/");
    struct channel_key key = {db_printf(db, "%.*s", slash, batch->first), batch->first + slash + 1};
    db_channel_postpone(db, key, batch->now + CHANNEL_WAIT_MINUTES * INSTANT_MINUTE);
}

/* A channel's wait is stored, so that no number of them can stop the rest. False if that fails. */
static bool put_off(const struct pass *pass, struct sweep_progress *progress,
                    struct sweep_batch *batch)
{
    const struct sweep *sweep = progress->sweep;
    if (sweep == &CHANNELS) {
        if (batch->count == 0 || !commits(pass, postpone_channel, batch)) {
            return false;
        }
        log_error("cannot tally %s: trying again in %d minutes", batch->first,
                  CHANNEL_WAIT_MINUTES);
    } else {
        if (progress->skip == 0 && progress->wait_minutes < WAIT_MINUTES_MAX) {
            progress->wait_minutes = progress->wait_minutes > 0 ? 2 * progress->wait_minutes : 1;
        }
        progress->skip = batch->count > 0 ? progress->skip + 1 : SKIP_MAX;
        progress->skip_until = config_now(pass->config) + progress->wait_minutes * INSTANT_MINUTE;
        progress->more = progress->skip < SKIP_MAX;
        log_error("cannot sweep %s: trying again in %d min",
                  progress->more ? batch->first : sweep->name, progress->wait_minutes);
    }
    progress->limit = sweep->batch_size;
    metrics_count(COUNTER_PUT_OFF, sweep->name);
    return true;
}

/* False once it has waited long enough. */
static bool wait_for_locked_channels(struct pass *pass)
{
    if (pass->locked_until_ms == 0) {
        pass->locked_until_ms = clock_steady_ms() + LOCKED_WAIT_MS;
    }
    thread_sleep_ms(LOCKED_RETRY_MS);
    return clock_steady_ms() < pass->locked_until_ms;
}

struct sweep_step {
    const struct config *config;
    const struct sweep_progress *progress;
    struct sweep_batch batch;
    bool more;
};

static void run_batch(struct db *db, void *context)
{
    struct sweep_step *step = context;
    step->batch = (struct sweep_batch){.config = step->config,
                                       .now = config_now(step->config),
                                       .skip = step->progress->skip,
                                       .limit = step->progress->limit};
    db_limit_statements(db, STATEMENT_MS);
    step->more = step->progress->sweep->run(db, &step->batch);
}

static void do_nothing(struct db *db, void *context)
{
    (void)db;
    (void)context;
}

/* False if Postgres is unavailable. */
static bool step_sweep(struct pass *pass, struct sweep_progress *progress,
                       struct tick_counts *counts)
{
    struct sweep_step step = {.config = pass->config, .progress = progress};
    enum db_status status = db_transact(pass->pool, clock_steady_ms() + BATCH_MS, run_batch, &step);
    if (status == DB_OK) {
        *counts = step.batch.counts;
        progress->more = step.more || (step.batch.some_locked && wait_for_locked_channels(pass));
        if (!progress->more && progress->skip == 0) {
            progress->wait_minutes = 0;
        }
        return true;
    }
    /* A Postgres that has hung is no fault of the sweep's. */
    if (status == DB_UNAVAILABLE || !commits(pass, do_nothing, NULL)) {
        return false;
    }
    if (step.batch.count > 1) {
        progress->limit = (int)(step.batch.count + 1) / 2;
        return true;
    }
    return put_off(pass, progress, &step.batch);
}

struct pass *pass_new(const struct config *config, struct db_pool *pool,
                      const struct sweep *const *sweeps)
{
    size_t count = 0;
    while (sweeps[count] != NULL) {
        count++;
    }
    struct pass *pass = memory_new(1, sizeof *pass);
    *pass = (struct pass){.config = config, .pool = pool, .count = count + 1};
    pass->sweeps = memory_new(pass->count, sizeof *pass->sweeps);
    for (size_t i = 0; i < pass->count; i++) {
        pass->sweeps[i].sweep = i < count ? sweeps[i] : &CHANNELS;
        metrics_expect(COUNTER_PUT_OFF, pass->sweeps[i].sweep->name);
    }
    return pass;
}

void pass_free(struct pass *pass)
{
    free(pass->sweeps);
    free(pass);
}

static void begin(struct pass *pass, enum pass_scope scope)
{
    int64_t now = config_now(pass->config);
    for (struct sweep_progress *each = pass->sweeps; each < pass->sweeps + pass->count; each++) {
        each->skip = now < each->skip_until ? each->skip : 0;
        each->more =
            each->skip < SKIP_MAX && (scope == PASS_EVERYTHING || each->sweep == &CHANNELS);
        each->limit = each->sweep->batch_size;
        each->spent_ms = 0;
    }
    pass->locked_until_ms = 0;
}

/* Of those with more to do, the one that has had least time; or NULL. */
static struct sweep_progress *next_sweep(const struct pass *pass)
{
    struct sweep_progress *next = NULL;
    for (struct sweep_progress *each = pass->sweeps; each < pass->sweeps + pass->count; each++) {
        if (each->more && (next == NULL || each->spent_ms < next->spent_ms)) {
            next = each;
        }
    }
    return next;
}

bool pass_run(struct pass *pass, enum pass_scope scope,
              bool (*after_batch)(void *context, struct tick_counts counts), void *context)
{
    begin(pass, scope);
    bool going = true;
    for (struct sweep_progress *next; going && (next = next_sweep(pass)) != NULL;) {
        struct tick_counts counts = {0};
        int64_t began_ms = clock_steady_ms();
        if (!step_sweep(pass, next, &counts)) {
            return false;
        }
        next->spent_ms += clock_steady_ms() - began_ms;
        going = after_batch(context, counts);
    }
    return true;
}
