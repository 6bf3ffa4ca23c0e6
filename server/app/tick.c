#include "server/app/routes.h"

#include "db/golf/channels.h"
#include "db/outbox/status.h"
#include "server/base/clock.h"
#include "server/base/thread.h"
#include "server/game/ticker.h"

enum {
    WAIT_MS = 3400,
    ANSWER_MS = 3900, /* some schedulers hang up after 5 s */
    POLL_FIRST_MS = 2,
    POLL_LONGEST_MS = 100,
};

struct tick_progress {
    int64_t now;
    int64_t remaining;
    bool busy;
};

static void read_progress(struct db *db, void *context)
{
    struct tick_progress *progress = context;
    progress->remaining = db_channels_count_due(db, progress->now);
    progress->busy = db_outbox_is_busy(db);
}

/* Waits for the workers too, for hosts that grant CPU time only during a request. */
void tick_answer(struct request *request)
{
    const struct app *app = request_context(request);
    int64_t wait_end = request_deadline(request, WAIT_MS);
    struct tick_progress progress = {.now = config_now(app->config)};
    struct tick_counts counts;
    bool healthy = ticker_tick(app->ticker, wait_end, &counts);
    for (int pause = POLL_FIRST_MS; healthy; pause += pause < POLL_LONGEST_MS ? pause / 2 : 0) {
        healthy = db_transact(app->pool, request_deadline(request, ANSWER_MS), read_progress,
                              &progress) == DB_OK;
        if (!progress.busy || clock_steady_ms() + pause >= wait_end) {
            break;
        }
        thread_sleep_ms(pause);
    }
    if (!healthy) {
        request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "the database is unavailable");
        return;
    }
    request_answer_json(request, MHD_HTTP_OK,
                        json_pack("{s:I, s:I, s:I, s:I}", "channels", (json_int_t)counts.channels,
                                  "standings", (json_int_t)counts.standings, "results",
                                  (json_int_t)counts.results, "remaining",
                                  (json_int_t)progress.remaining));
}
