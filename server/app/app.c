#include "server/app/app.h"

#include "db/engine/pool.h"
#include "server/app/features.h"
#include "server/app/manifest.h"
#include "server/base/log.h"
#include "server/base/workers.h"
#include "server/game/membership.h"
#include "server/game/share_queue.h"
#include "server/game/ticker.h"
#include "server/outbox/dispatcher.h"
#include "server/slack/client.h"
#include "server/slack/signature.h"

enum {
    SLACK_WORKERS = 4,
    SLACK_QUEUE_MAX = 256,
    PAGE_WORKERS = 1, /* so that a flood takes one connection to Postgres, and one core */
    PAGE_QUEUE_MAX = 16,
    TICK_WORKERS = 2,
    STATUS_WORKERS = 1,
    INSTALL_WORKERS = 2,
    OPERATOR_QUEUE_MAX = 64,
};

static void log_database(const char *message)
{
    log_warning("postgres: %s", message);
}

static void wake_dispatcher(void *context, int queue, bool answered)
{
    const struct app *app = context;
    (answered ? dispatcher_wake : dispatcher_watch)(app->dispatcher, (enum job_queue)queue);
}

struct db_pool *app_open_pool(const char *database_url)
{
    struct db_pool *pool =
        db_pool_new((struct db_pool_options){.url = database_url, .size = 1, .log = log_database});
    db_pool_start(pool);
    return pool;
}

void app_start(struct app *app, const struct config *config)
{
    *app = (struct app){.config = config, .started_at = config_now(config)};
    struct feature_tables tables = features_gather(&app->tables);
    if (config->signing_secret != NULL) {
        app->verifier = verifier_new(config->signing_secret);
        verifier_allow(app->verifier, config->previous_signing_secret);
    }
    app->pool = db_pool_new((struct db_pool_options){
        .url = config->database_url,
        .size = config->database_connections,
        .log = log_database,
        .on_work = wake_dispatcher,
        .context = app,
    });
    app->slack = slack_client_start(config);
    app->outbox = (struct outbox){
        .config = config,
        .pool = app->pool,
        .slack = app->slack,
        .kinds = tables.job_kinds,
        .on_undelivered_post = membership_on_undelivered_post,
    };
    app->dispatcher = dispatcher_start(&app->outbox);
    app->ticker = ticker_start(config, app->pool, tables.sweeps);
    app->inbound = (struct inbound){
        .config = config,
        .pool = app->pool,
        .slack = app->slack,
        .shares = share_queue_start(&app->outbox),
        .workers = workers_start("slack-worker", SLACK_WORKERS, SLACK_QUEUE_MAX),
        .page_workers = workers_start("page-worker", PAGE_WORKERS, PAGE_QUEUE_MAX),
        .computer = workers_start("computer", 1, SLACK_QUEUE_MAX),
    };
    app->installer = (struct installer){
        .config = config,
        .pool = app->pool,
        .slack = app->slack,
        .workers = workers_start("install-worker", INSTALL_WORKERS, OPERATOR_QUEUE_MAX),
        .scopes = manifest_scopes(),
    };
    app->tick_workers = workers_start("tick-worker", TICK_WORKERS, OPERATOR_QUEUE_MAX);
    app->status_workers = workers_start("status-worker", STATUS_WORKERS, OPERATOR_QUEUE_MAX);
}

void app_stop(struct app *app)
{
    workers_stop(app->inbound.page_workers);
    workers_stop(app->status_workers);
    workers_stop(app->tick_workers);
    workers_stop(app->installer.workers);
    json_decref(app->installer.scopes);
    workers_stop(app->inbound.computer);
    workers_stop(app->inbound.workers);
    share_queue_stop(app->inbound.shares);
    ticker_stop(app->ticker);
    dispatcher_stop(app->dispatcher);
    slack_client_stop(app->slack);
    db_pool_free(app->pool);
    verifier_free(app->verifier);
    arena_release(&app->tables);
}
