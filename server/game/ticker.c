#include "server/game/ticker.h"

#include <inttypes.h>
#include <stdlib.h>

#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/base/thread.h"

enum {
    CATCH_UP_MS = 5000,
    CATCH_UP_RETRY_MS = 1000,
};

struct ticker {
    const struct config *config;
    struct db_pool *pool;
    struct pass *pass;
    pthread_t thread;
    struct monitor monitor;
    int64_t requested; /* passes are numbered */
    int64_t finished;
    bool failed; /* the last pass */
    bool stopping;
    bool catch_up_owed;
    struct tick_counts totals;
};

/* False once the ticker is stopping. */
static bool add_counts(void *context, struct tick_counts counts)
{
    struct ticker *ticker = context;
    monitor_enter(&ticker->monitor);
    ticker->totals.channels += counts.channels;
    ticker->totals.standings += counts.standings;
    ticker->totals.results += counts.results;
    bool stopping = ticker->stopping;
    monitor_leave(&ticker->monitor);
    return !stopping;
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
    bool done = db_transact(ticker->pool, clock_steady_ms() + CATCH_UP_MS, owe_checks, &channels) ==
                    DB_OK &&
                pass_run(ticker->pass, PASS_CHANNELS, add_counts, ticker);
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
            bool failed = !pass_run(ticker->pass, PASS_EVERYTHING, add_counts, ticker);
            monitor_enter(&ticker->monitor);
            ticker->finished = pass;
            ticker->failed = failed;
            monitor_leave_changed(&ticker->monitor);
            monitor_enter(&ticker->monitor);
        } else if (ticker->catch_up_owed) {
            catch_up(ticker);
        } else {
            monitor_wait_until(&ticker->monitor, period_ms > 0 ? next_ms : INT64_MAX);
        }
    }
    monitor_leave(&ticker->monitor);
    return NULL;
}

struct ticker *ticker_start(const struct config *config, struct db_pool *pool,
                            const struct sweep *const *sweeps)
{
    struct ticker *ticker = memory_new(1, sizeof *ticker);
    *ticker =
        (struct ticker){.config = config, .pool = pool, .pass = pass_new(config, pool, sweeps)};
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
    pass_free(ticker->pass);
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
