#include <errno.h>
#include <malloc.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "db/engine/pool.h"
#include "db/golf/channels.h"
#include "db/workspaces/installations.h"
#include "server/app/backups.h"
#include "server/app/cli/cli.h"
#include "server/app/routes.h"
#include "server/app/socket/socket.h"
#include "server/base/clock.h"
#include "server/base/log.h"
#include "server/outbox/dispatcher.h"
#include "server/slack/client.h"
#include "server/slack/fields.h"

enum {
    STOP_SECONDS_MAX = 9,
    TOKEN_TRY_SECONDS = 60,
    START_TRANSACTION_MS = 5000,
    MALLOC_ARENAS = 8, /* glibc's default, 8 a core, keeps much freed memory to itself */
    /* Left to itself glibc raises this, and large bodies then fragment the heap for good. */
    MALLOC_MMAP_BYTES = 128 * 1024,
    MALLOC_TRIM_BYTES = 1024 * 1024,
};

static sem_t stop_requested;

static void on_stop_signal(int number)
{
    static volatile sig_atomic_t stopping;
    (void)number;
    if (!stopping) {
        stopping = 1;
        alarm(STOP_SECONDS_MAX);
        sem_post(&stop_requested);
    }
}

/* Whatever still blocks has lost nothing: unanswered events come again, and leases run out. */
static void on_stop_overdue(int number)
{
    (void)number;
    _exit(EXIT_SUCCESS);
}

static void handle_signals(void)
{
    sem_init(&stop_requested, 0, 0);
    struct sigaction stop = {.sa_handler = on_stop_signal, .sa_flags = SA_RESTART};
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_stop_overdue}, NULL);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, NULL);
}

static bool stops_within(int seconds)
{
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += seconds;
    int result = 0;
    do {
        result = sem_timedwait(&stop_requested, &deadline);
    } while (result != 0 && errno == EINTR);
    return result == 0;
}

struct adoption {
    const char *team;
    struct buffer sealed;
    int64_t now;
    bool installed;
};

/* A token that is stored already stays: it is as new, and our key may be the wrong one. */
static void store_adopted(struct db *db, void *context)
{
    struct adoption *adoption = context;
    adoption->installed =
        db_installation_read(db_installation_request(db, adoption->team)) != NULL ||
        installation_begin(db, adoption->team, buffer_text(&adoption->sealed), adoption->now);
}

static bool adopt(const struct config *config, const char *team)
{
    struct adoption adoption = {.team = team, .now = config_now(config)};
    struct db_pool *pool = app_open_pool(config->database_url);
    bool decided = !seal_close(&config->token_key, team, config->bot_token, &adoption.sealed) ||
                   db_transact(pool, clock_steady_ms() + START_TRANSACTION_MS, store_adopted,
                               &adoption) == DB_OK;
    db_pool_free(pool);
    buffer_release(&adoption.sealed);
    if (decided && adoption.installed) {
        log_info("%s, the workspace of SLACK_BOT_TOKEN, is installed: that setting can go", team);
    } else if (decided) {
        log_warning("cannot store SLACK_BOT_TOKEN: add the app to %s at /slack/install", team);
    }
    return decided;
}

/*
 * From one workspace to many, without a reinstall: asks Slack whose SLACK_BOT_TOKEN is, and stores
 * it as that workspace's installation. Blocks. False if it must be tried again before serving.
 */
static bool adopt_bot_token(const struct config *config)
{
    if (!config->many_workspaces || config->bot_token == NULL) {
        return true;
    }
    struct slack_call call = {.method = "auth.test", .args = json_object()};
    buffer_add(&call.token, config->bot_token);
    struct slack_client *client = slack_client_start(config);
    slack_client_call(client, &call);
    slack_client_stop(client);

    const char *team = slack_id_at(call.reply, "team_id");
    bool decided = call.ending == SLACK_TOKEN_DEAD || call.ending == SLACK_REFUSED;
    if (call.ending == SLACK_OK && team != NULL) {
        decided = adopt(config, team);
    } else if (decided) {
        log_warning("ignoring SLACK_BOT_TOKEN, which Slack refuses: %s", call.error);
    } else {
        log_warning("cannot ask Slack whose SLACK_BOT_TOKEN is, and will try again: %s",
                    call.error);
    }
    slack_call_release(&call);
    return decided;
}

/* `pool` is NULL on the first try. */
static enum schema_state migrate(const struct config *config, struct db_pool *pool)
{
    struct buffer report = {0};
    enum schema_state state = backups_migrate(config, &report);
    if (state == SCHEMA_READY) {
        log_info("postgres: %s", buffer_text(&report));
    } else if (state == SCHEMA_REFUSED) {
        log_error("cannot start: %s", buffer_text(&report));
    } else if (pool != NULL) {
        db_pool_note_failure(pool, buffer_text(&report));
    } else {
        log_warning("cannot use DATABASE_URL yet, and will keep trying: %s", buffer_text(&report));
    }
    buffer_release(&report);
    /* Until the bot token's workspace is known, its events would be taken for a stranger's. */
    if (state == SCHEMA_READY && !adopt_bot_token(config)) {
        return SCHEMA_UNREACHABLE;
    }
    return state;
}

static void retry_tokens(struct db *db, void *context)
{
    (void)context;
    db_channels_retry_token(db, NULL);
}

static void open_database(const struct app *app)
{
    db_pool_start(app->pool);
    dispatcher_wake_all(app->dispatcher);
}

/* Without Postgres the server still answers, with 503, until Postgres comes. */
static int run(const struct app *app, enum schema_state schema)
{
    while (schema == SCHEMA_UNREACHABLE) {
        if (stops_within(1)) {
            return EXIT_SUCCESS;
        }
        schema = migrate(app->config, app->pool);
        if (schema == SCHEMA_READY) {
            open_database(app);
        }
    }
    if (schema != SCHEMA_READY) {
        return EXIT_FAILURE;
    }
    /* A restart is how a new SLACK_BOT_TOKEN arrives. */
    if (!app->config->many_workspaces &&
        db_transact(app->pool, clock_steady_ms() + START_TRANSACTION_MS, retry_tokens, NULL) !=
            DB_OK) {
        log_warning("channels that lost their token resume with their next share");
    }
    /* Not sooner: a server that cannot reach Postgres would draw envelopes from those that can. */
    if (app->socket != NULL) {
        socket_mode_open(app->socket);
    }
    backups_take_nightly(app->config);
    while (!stops_within(TOKEN_TRY_SECONDS)) {
        status_try_token(app);
        backups_take_nightly(app->config);
    }
    return EXIT_SUCCESS;
}

static int serve(const struct config *config)
{
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, MALLOC_ARENAS);
    mallopt(M_MMAP_THRESHOLD, MALLOC_MMAP_BYTES);
    mallopt(M_TRIM_THRESHOLD, MALLOC_TRIM_BYTES);
#endif
    handle_signals();

    enum schema_state schema = migrate(config, NULL);
    if (schema == SCHEMA_REFUSED) {
        return EXIT_FAILURE;
    }
    struct app app;
    app_start(&app, config);
    if (schema == SCHEMA_READY) {
        open_database(&app);
    }
    if (config->app_token != NULL) {
        app.socket = socket_mode_start(&app.inbound, app.ticker);
    }
    struct http_server *http = http_server_start(config, routes_new(&app));
    int status = EXIT_FAILURE;
    if (http != NULL) {
        status = run(&app, schema);
        log_info("stopping");
        http_server_stop(http);
    }
    if (app.socket != NULL) {
        socket_mode_stop(app.socket);
    }
    app_stop(&app);
    log_info("stopped"); /* missing if it ran out of time */
    return status;
}

int cli_serve(int argc, char **argv)
{
    return cli_run_without_arguments(argc, argv, CONFIG_SERVER, serve);
}
