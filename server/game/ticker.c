#include "server/game/ticker.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/golf/catch_up.h"
#include "db/golf/shares.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/thread.h"
#include "server/slack/fields.h"

enum {
    CHANNELS_PER_BATCH = 16, /* few, since a share waits while its channel is locked */
    BATCH_MS = 5000,
    BUSY_RETRY_MS = 20,
    CATCH_UP_RETRY_MS = 1000,
    BUSY_WAIT_MS = 2500, /* as long as a share may keep its channel locked */
};

static const int64_t FAILED_CHANNEL_WAIT = 5 * INSTANT_MINUTE;

struct ticker {
    const struct config *config;
    struct db_pool *pool;
    ticker_sweep *const *sweeps;
    pthread_t thread;
    struct monitor monitor;
    int64_t requested; /* passes are numbered */
    int64_t finished;
    bool failed; /* the last pass */
    bool stopping;
    bool catch_up_owed;
    struct tick_counts totals;
};

struct sweeping {
    const struct config *config;
    ticker_sweep *sweep;
    bool more;
};

static void run_sweep(struct db *db, void *context)
{
    struct sweeping *sweeping = context;
    sweeping->more = sweeping->sweep(db, sweeping->config, config_now(sweeping->config));
}

struct channel_batch {
    int64_t now;
    int limit;
    struct tick_counts counts;
    bool passed_over; /* a channel was due, but locked */
    char first_team[SLACK_ID_SIZE];
    char first_channel[SLACK_ID_SIZE];
};

static void settle_batch(struct db *db, void *context)
{
    struct channel_batch *batch = context;
    struct channel_key *keys = NULL;
    struct game_request games[CHANNELS_PER_BATCH];
    struct db_rows *submissions[CHANNELS_PER_BATCH];
    size_t count = db_channels_lock_due(db, batch->now, batch->limit, &keys);
    batch->passed_over =
        (int)count < batch->limit && db_channels_count_due(db, batch->now) > (int64_t)count;
    if (count > 0) {
        snprintf(batch->first_team, sizeof batch->first_team, "%s", keys[0].team);
        snprintf(batch->first_channel, sizeof batch->first_channel, "%s", keys[0].channel);
    }
    for (size_t i = 0; db_batch(db, i, count); i++) {
        games[i] = game_request(db, keys[i], CHANNEL_READ_ONLY, batch->now);
        submissions[i] = db_submissions_request(db, keys[i]);
    }
    batch->counts = (struct tick_counts){0};
    for (size_t i = 0; i < count; i++) {
        struct game game;
        if (game_receive(&game, db, games[i])) {
            game_settle(&game, submissions[i], &batch->counts);
            game_save(&game);
        }
    }
}

static void postpone_first(struct db *db, void *context)
{
    const struct channel_batch *batch = context;
    db_channel_postpone(db, (struct channel_key){batch->first_team, batch->first_channel},
                        batch->now + FAILED_CHANNEL_WAIT);
}

static enum db_status commit(const struct ticker *ticker, db_body *body, void *context)
{
    return db_transact(ticker->pool, clock_steady_ms() + BATCH_MS, body, context);
}

/* False once the ticker is stopping. */
static bool add_counts(struct ticker *ticker, struct tick_counts counts)
{
    monitor_enter(&ticker->monitor);
    ticker->totals.channels += counts.channels;
    ticker->totals.standings += counts.standings;
    ticker->totals.results += counts.results;
    bool stopping = ticker->stopping;
    monitor_leave(&ticker->monitor);
    return !stopping;
}

/* A channel that Postgres refuses is singled out and put off, so that it cannot stop the rest. */
static bool settle_channels(struct ticker *ticker)
{
    int busy_ms = 0;
    for (int singly = 0;;) {
        struct channel_batch batch = {
            .now = config_now(ticker->config),
            .limit = singly > 0 ? 1 : CHANNELS_PER_BATCH,
        };
        enum db_status status = commit(ticker, settle_batch, &batch);
        if (status == DB_OK) {
            bool retry = batch.passed_over && busy_ms < BUSY_WAIT_MS;
            if (!add_counts(ticker, batch.counts) ||
                (batch.counts.channels < batch.limit && !retry)) {
                return true;
            }
            if (retry) {
                thread_sleep_ms(BUSY_RETRY_MS);
                busy_ms += BUSY_RETRY_MS;
            }
            singly -= singly > 0;
        } else if (status != DB_FAILED || batch.first_team[0] == '\0') {
            return false;
        } else if (singly == 0) {
            singly = CHANNELS_PER_BATCH;
        } else {
            log_error("cannot tally %s/%s: trying again in 5 minutes", batch.first_team,
                      batch.first_channel);
            if (commit(ticker, postpone_first, &batch) != DB_OK) {
                return false;
            }
        }
    }
}

/* False if Postgres is unavailable. */
static bool run_pass(struct ticker *ticker)
{
    for (ticker_sweep *const *sweep = ticker->sweeps; *sweep != NULL; sweep++) {
        struct sweeping sweeping = {.config = ticker->config, .sweep = *sweep, .more = true};
        enum db_status status = DB_OK;
        while (status == DB_OK && sweeping.more && add_counts(ticker, (struct tick_counts){0})) {
            status = commit(ticker, run_sweep, &sweeping);
        }
        if (status == DB_UNAVAILABLE) {
            return false;
        }
    }
    return settle_channels(ticker);
}

static void owe_checks(struct db *db, void *channels)
{
    *(int64_t *)channels = db_channels_owe_check(db);
}

/* Not a tick, which would hide a scheduler that has stopped. Called within the monitor. */
static void catch_up(struct ticker *ticker)
{
    ticker->catch_up_owed = false;
    monitor_leave(&ticker->monitor);
    int64_t channels = 0;
    bool done = commit(ticker, owe_checks, &channels) == DB_OK && settle_channels(ticker);
    if (done) {
        log_info("catching up on the history of %" PRId64 " channels", channels);
    }
    monitor_enter(&ticker->monitor);
    if (!done && !ticker->stopping) {
        ticker->catch_up_owed = true;
        monitor_wait_until(&ticker->monitor, clock_steady_ms() + CATCH_UP_RETRY_MS);
    }
}

static void *run_ticker(void *context)
{
    struct ticker *ticker = context;
    int64_t period_ms = ticker->config->tick_seconds * INT64_C(1000);
    int64_t next_ms = clock_steady_ms() + (period_ms < 1000 ? period_ms : 1000);
    monitor_enter(&ticker->monitor);
    while (!ticker->stopping) {
        if (period_ms > 0 && clock_steady_ms() >= next_ms) {
            next_ms = clock_steady_ms() + period_ms;
            ticker->requested++;
        }
        if (ticker->requested > ticker->finished) {
            int64_t pass = ticker->requested;
            monitor_leave(&ticker->monitor);
            bool failed = !run_pass(ticker);
            monitor_enter(&ticker->monitor);
            ticker->finished = pass;
            ticker->failed = failed;
            monitor_leave_changed(&ticker->monitor);
            monitor_enter(&ticker->monitor);
        } else if (ticker->catch_up_owed) {
            catch_up(ticker);
        } else if (period_ms > 0) {
            monitor_wait_until(&ticker->monitor, next_ms);
        } else {
            monitor_wait(&ticker->monitor);
        }
    }
    monitor_leave(&ticker->monitor);
    return NULL;
}

struct ticker *ticker_start(const struct config *config, struct db_pool *pool,
                            ticker_sweep *const *sweeps)
{
    struct ticker *ticker = memory_new(1, sizeof *ticker);
    *ticker = (struct ticker){.config = config, .pool = pool, .sweeps = sweeps};
    monitor_init(&ticker->monitor);
    ticker->thread = thread_start("ticker", run_ticker, ticker);
    return ticker;
}

void ticker_stop(struct ticker *ticker)
{
    monitor_enter(&ticker->monitor);
    ticker->stopping = true;
    monitor_leave_changed(&ticker->monitor);
    pthread_join(ticker->thread, NULL);
    monitor_destroy(&ticker->monitor);
    free(ticker);
}

void ticker_catch_up(struct ticker *ticker)
{
    monitor_enter(&ticker->monitor);
    ticker->catch_up_owed = true;
    monitor_leave_changed(&ticker->monitor);
}

bool ticker_tick(struct ticker *ticker, int64_t deadline_ms, struct tick_counts *counts)
{
    monitor_enter(&ticker->monitor);
    struct tick_counts before = ticker->totals;
    int64_t pass = ++ticker->requested;
    monitor_leave_changed(&ticker->monitor);

    monitor_enter(&ticker->monitor);
    while (ticker->finished < pass && clock_steady_ms() < deadline_ms) {
        monitor_wait_until(&ticker->monitor, deadline_ms);
    }
    bool failed = ticker->finished >= pass && ticker->failed;
    *counts = (struct tick_counts){
        .channels = ticker->totals.channels - before.channels,
        .standings = ticker->totals.standings - before.standings,
        .results = ticker->totals.results - before.results,
    };
    monitor_leave(&ticker->monitor);
    return !failed;
}
