/* /health and /metrics. */
#include "server/app/routes.h"

#include <stdio.h>
#include <string.h>

#include "core/base/calendar.h"
#include "core/golf/verdict.h"
#include "db/engine/pool.h"
#include "db/outbox/status.h"
#include "db/workspaces/overview.h"
#include "server/app/socket/socket.h"
#include "server/base/clock.h"
#include "server/base/metrics.h"
#include "server/base/version.h"
#include "server/game/share_queue.h"
#include "server/outbox/dispatcher.h"
#include "server/slack/client.h"

enum {
    STATUS_DEADLINE_MS = 2000,
    TOKEN_TRY_MS = 3000, /* it delays a stop */
    TICKS_STOPPED_SECONDS = 15 * 60,
    OUTBOX_STUCK_SECONDS = 15 * 60,
    VERDICT_MS = 1000,
    LOCK_WAIT_MS = SHARE_BATCH_SLOW_MS,
    REFUSALS_REMEMBERED_MS = 30000,
    PROBLEM_SIZE = 256,
};

/* Whether Postgres could store a share now, found out by going through the motions. */
struct storage {
    bool reachable;
    char problem[PROBLEM_SIZE]; /* a clause, or "" if it is unreachable or there is none */
    int shares_refused;         /* lately and in a row, for a cause that is not known */
};

struct vitals {
    struct storage storage;
    bool counted; /* what follows was read */
    bool token_refused;
    struct service_status service;
    int64_t pending;
    int64_t tick_seconds; /* since the last tick, or with none since this process started */
    int64_t outbox_seconds;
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

/* For one thread only. A verdict stands for a second, since anyone may ask for /health. */
static struct storage examine_storage(const struct app *app, int64_t deadline_ms)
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

static void read_service(struct db *db, void *service)
{
    *(struct service_status *)service = db_status_read(db);
}

static bool is_writable(const struct vitals *vitals)
{
    return vitals->storage.reachable && vitals->storage.problem[0] == '\0';
}

static int64_t seconds_since(int64_t then, int64_t now)
{
    return now > then ? (now - then) / INSTANT_SECOND : 0;
}

static struct vitals take_vitals(const struct request *request)
{
    const struct app *app = request_context(request);
    /* First, so that a share on its way into the outbox is never missed in both places. */
    struct vitals vitals = {.pending = share_queue_length(app->inbound.shares)};
    int64_t deadline_ms = request_deadline(request, STATUS_DEADLINE_MS);
    vitals.storage = examine_storage(app, deadline_ms);
    vitals.counted = vitals.storage.reachable &&
                     db_transact(app->pool, deadline_ms, read_service, &vitals.service) == DB_OK;
    vitals.storage.reachable &= vitals.counted || !is_writable(&vitals);
    const struct service_status *service = &vitals.service;
    int64_t now = config_now(app->config);
    vitals.pending += service->pending;
    /* With many workspaces, one's token is no measure of the service. */
    vitals.token_refused = !app->config->many_workspaces &&
                           (service->channels_without_token > 0 || slack_bot_token_is_refused());
    if (service->pending > 0) {
        dispatcher_wake_all(app->dispatcher); /* it may be work that another replica left */
    }
    vitals.tick_seconds =
        seconds_since(service->last_tick_at != 0 ? service->last_tick_at : app->started_at, now);
    vitals.outbox_seconds =
        service->oldest_job_at != 0 ? seconds_since(service->oldest_job_at, now) : 0;
    return vitals;
}

static json_t *find_problems(const struct vitals *vitals)
{
    json_t *problems = json_array();
    const struct storage *storage = &vitals->storage;
    if (!storage->reachable) {
        json_array_append_new(problems, json_string("Postgres is unreachable"));
    } else if (!is_writable(vitals)) {
        json_array_append_new(problems,
                              json_sprintf("Postgres cannot store shares: %s", storage->problem));
    } else if (storage->shares_refused > 0) {
        json_array_append_new(
            problems,
            json_sprintf("shares are being refused: %d in a row, so far", storage->shares_refused));
    }
    if (!vitals->counted) {
        return problems;
    }
    if (vitals->token_refused) {
        json_array_append_new(problems, json_string("Slack refuses SLACK_BOT_TOKEN"));
    }
    if (vitals->tick_seconds > TICKS_STOPPED_SECONDS) {
        json_array_append_new(problems, json_sprintf("ticks have stopped: none for %d minutes",
                                                     (int)(vitals->tick_seconds / 60)));
    }
    if (vitals->outbox_seconds > OUTBOX_STUCK_SECONDS) {
        json_array_append_new(problems,
                              json_sprintf("the outbox is stuck: a job has waited for %d minutes",
                                           (int)(vitals->outbox_seconds / 60)));
    }
    return problems;
}

void status_answer_health(struct request *request)
{
    struct vitals vitals = take_vitals(request);
    json_t *problems = find_problems(&vitals);
    bool serving = is_writable(&vitals);
    const char *fault = vitals.storage.reachable ? "unwritable" : "unreachable";
    const char *status = json_array_size(problems) > 0 ? "degraded" : "ok";
    bool ticked = vitals.counted && vitals.service.last_tick_at != 0;
    /* Anyone may ask, and the commit would tell them which faults to try. */
    json_t *release = json_stringn(BUILD_VERSION, strcspn(BUILD_VERSION, "+"));
    json_t *health =
        json_pack("{s:s, s:o, s:s, s:o, s:o, s:o}", "status", serving ? status : "unavailable",
                  "version", release, "database", serving ? "ok" : fault, "last_tick_seconds",
                  ticked ? json_integer(vitals.tick_seconds) : json_null(), "pending",
                  vitals.counted ? json_integer(vitals.pending) : json_null(), "reasons", problems);
    const struct app *app = request_context(request);
    if (app->socket != NULL) {
        socket_condition_add_to_health(socket_mode_condition(app->socket), health);
    }
    request_answer_json(request, serving ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE, health);
}

static void expect_series(const struct app *app)
{
    metrics_expect_request("/slack/events", MHD_HTTP_OK);
    metrics_expect_request("/slack/events", MHD_HTTP_UNAUTHORIZED);
    metrics_expect_request("/slack/events", MHD_HTTP_SERVICE_UNAVAILABLE);
    for (enum outcome outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
        metrics_expect(COUNTER_SHARES, outcome_name(outcome));
    }
    for (enum slack_ending ending = SLACK_OK; ending <= SLACK_REFUSED; ending++) {
        metrics_expect(COUNTER_SLACK_CALLS, slack_ending_name(ending));
    }
    for (const struct job_kind *const *kind = app->outbox.kinds; *kind != NULL; kind++) {
        metrics_expect(COUNTER_ABANDONED, (*kind)->name);
    }
}

void status_answer_metrics(struct request *request)
{
    static const char *const HEADERS[] = {"Content-Type",
                                          "text/plain; version=0.0.4; charset=utf-8", NULL};
    struct vitals vitals = take_vitals(request);
    struct buffer text = {0};
    const struct app *app = request_context(request);
    expect_series(app);
    metrics_write(&text);
    if (app->socket != NULL) {
        socket_condition_write_metrics(socket_mode_condition(app->socket), &text);
    }
    metrics_write_gauge(&text, "wordle_golf_database_up", "Whether Postgres answers.",
                        vitals.storage.reachable);
    if (vitals.storage.reachable) {
        metrics_write_gauge(&text, "wordle_golf_database_writable",
                            "Whether it could store a share.", is_writable(&vitals));
    }
    if (vitals.counted) {
        metrics_write_gauge(&text, "wordle_golf_outbox_depth",
                            "Jobs in the outbox, for all replicas.", vitals.service.pending);
        metrics_write_gauge(&text, "wordle_golf_outbox_age_seconds",
                            "The longest that a job has gone without progress.",
                            vitals.outbox_seconds);
        metrics_write_gauge(&text, "wordle_golf_last_tick_age_seconds",
                            "Time since any replica ticked, or else since this one started.",
                            vitals.tick_seconds);
        metrics_write_gauge(&text, "wordle_golf_channels_without_token",
                            "Channels that are silent because Slack refused the token.",
                            vitals.service.channels_without_token);
    }
    request_answer(request, MHD_HTTP_OK, HEADERS, buffer_text(&text));
    buffer_release(&text);
}

void status_try_token(const struct app *app)
{
    if (app->config->many_workspaces) {
        return;
    }
    struct slack_call call = {
        .method = "auth.test", .args = json_object(), .timeout_ms = TOKEN_TRY_MS};
    buffer_add(&call.token, app->config->bot_token);
    slack_client_call(app->slack, &call); /* slack_bot_token_is_refused() has the verdict */
    slack_call_release(&call);
}
