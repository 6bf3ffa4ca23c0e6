/* Checks a set-up from the outside in, and changes nothing. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "db/engine/migrate.h"
#include "db/engine/pool.h"
#include "db/outbox/status.h"
#include "db/workspaces/installations.h"
#include "server/app/app.h"
#include "server/app/cli/cli.h"
#include "server/app/manifest.h"
#include "server/base/clock.h"
#include "server/slack/client.h"
#include "server/slack/fields.h"

enum {
    READ_MS = 30000,
    TICKS_STOPPED_MINUTES = 15,
    TOKENS_ASKED_MAX = 20, /* the oldest, which are the likeliest to lack a scope */
    TEAMS_NAMED_MAX = 5,
};

struct doctor {
    struct config config;
    int failures;

    /* From the database. */
    bool has_records;
    int64_t last_tick_at;
    json_t *sealed_tokens; /* by team, oldest first */
    json_t *playing_teams; /* as keys */
};

static void print_line(const char *verdict, const char *check, const char *format,
                       va_list arguments) __attribute__((format(printf, 3, 0)));
static void pass(const char *check, const char *format, ...) __attribute__((format(printf, 2, 3)));
static void skip(const char *check, const char *format, ...) __attribute__((format(printf, 2, 3)));
static void fail(struct doctor *doctor, const char *check, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Further lines of the text are indented under the first. */
static void print_line(const char *verdict, const char *check, const char *format,
                       va_list arguments)
{
    struct buffer text = {0};
    buffer_vprintf(&text, format, arguments);
    for (const char *line = buffer_text(&text); *line != '\0'; verdict = check = "") {
        size_t length = strcspn(line, "\n");
        printf("%-5s %-9s %.*s\n", verdict, check, (int)length, line);
        line += length + strspn(line + length, "\n\t");
    }
    buffer_release(&text);
}

static void pass(const char *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("ok", check, format, arguments);
    va_end(arguments);
}

static void skip(const char *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("skip", check, format, arguments);
    va_end(arguments);
}

/* The text says what is wrong, then on a line of its own what to do. */
static void fail(struct doctor *doctor, const char *check, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line("FAIL", check, format, arguments);
    va_end(arguments);
    doctor->failures++;
}

static void check_settings(struct doctor *doctor)
{
    struct buffer problems = {0};
    if (config_load(&doctor->config, CONFIG_SERVER, &problems)) {
        pass("settings", "for %s",
             doctor->config.many_workspaces ? "many workspaces" : "one workspace");
    } else {
        fail(doctor, "settings", "%sSet them in the environment, as the server gets them.",
             buffer_text(&problems));
    }
    buffer_release(&problems);
}

static void read_records(struct db *db, void *context)
{
    struct doctor *doctor = context;
    doctor->last_tick_at = db_status_read(db).last_tick_at;
    for (struct db_rows *rows = db_installations_list(db); db_next(rows);) {
        json_set_text(doctor->sealed_tokens, db_get_text(rows, 0), db_get_text(rows, 1));
    }
    for (struct db_rows *rows = db_playing_teams(db); db_next(rows);) {
        json_object_set_new(doctor->playing_teams, db_get_text(rows, 0), json_true());
    }
}

static void check_tables(struct doctor *doctor, const char *schema)
{
    struct db_pool *pool = app_open_pool(doctor->config.database_url, 1, NULL);
    db_pool_start(pool);
    doctor->has_records =
        db_snapshot(pool, clock_steady_ms() + READ_MS, read_records, doctor) == DB_OK;
    db_pool_free(pool);
    if (doctor->has_records) {
        pass("postgres", "%s", schema);
    } else {
        fail(doctor, "postgres",
             "cannot read the tables\nConnect as the role that ran the migrations.");
    }
}

static void check_database(struct doctor *doctor)
{
    static const char *const REMEDIES[] = {
        [SCHEMA_BEHIND] = "Starting `wordle-golf serve` does that too.",
        [SCHEMA_UNREACHABLE] = "Start Postgres, or correct the host, database, user and password "
                               "in DATABASE_URL.",
        [SCHEMA_REFUSED] = "Put that right, or point DATABASE_URL at another database.",
    };
    if (doctor->config.database_url == NULL) {
        skip("postgres", "needs DATABASE_URL");
        return;
    }
    struct buffer report = {0};
    enum schema_state state = db_inspect_schema(doctor->config.database_url, &report);
    if (state == SCHEMA_READY) {
        check_tables(doctor, buffer_text(&report));
    } else {
        fail(doctor, "postgres", "%s\n%s", buffer_text(&report), REMEDIES[state]);
    }
    buffer_release(&report);
}

static bool lists(const char *list, const char *name)
{
    while (*list != '\0') {
        size_t length = strcspn(list, ", ");
        if (length == strlen(name) && strncmp(list, name, length) == 0) {
            return true;
        }
        list += length + strspn(list + length, ", ");
    }
    return false;
}

static void check_scopes(struct doctor *doctor, const char *team, const char *granted)
{
    struct buffer missing = {0};
    json_t *scopes = manifest_scopes();
    for (size_t i = 0; i < json_array_size(scopes); i++) {
        const char *scope = json_string_value(json_array_get(scopes, i));
        if (!lists(granted, scope)) {
            buffer_printf(&missing, "%s%s", missing.length > 0 ? ", " : "", scope);
        }
    }
    if (granted[0] == '\0') {
        pass("token", "works in %s", team);
        skip("scopes", "the answer had no X-OAuth-Scopes header to check them by");
    } else if (missing.length == 0) {
        pass("token", "works in %s, with all %zu scopes", team, json_array_size(scopes));
    } else {
        fail(doctor, "scopes",
             "the token of %s lacks %s\nUpdate the app with the output of `wordle-golf manifest`, "
             "then install it to the workspace again.",
             team, buffer_text(&missing));
    }
    json_decref(scopes);
    buffer_release(&missing);
}

/* `name` says which token it is. Sets `team` if Slack takes it. False if Slack is out of reach. */
static bool check_token(struct doctor *doctor, const char *name, const char *token,
                        const char *renewal, char team[SLACK_ID_SIZE])
{
    struct buffer scopes = {0};
    struct slack_call call = {.method = "auth.test", .args = json_object(), .scopes = &scopes};
    buffer_add(&call.token, token);
    struct slack_client *client = slack_client_start(&doctor->config);
    slack_client_call(client, &call);
    slack_client_stop(client);

    const char *id = slack_id_at(call.reply, "team_id");
    bool refused = call.fate == SLACK_TOKEN_DEAD || call.fate == SLACK_REFUSED;
    bool answered = refused || call.fate == SLACK_OK;
    if (!answered) {
        fail(doctor, "token",
             "cannot ask Slack about %s: %s\nCheck that this host can reach SLACK_API_URL, through "
             "https_proxy if need be.",
             name, call.error);
    } else if (refused) {
        fail(doctor, "token", "Slack refuses %s: %s\n%s", name, call.error, renewal);
    } else if (id == NULL || json_text_at(call.reply, "bot_id") == NULL) {
        fail(doctor, "token", "%s is not a bot's token\n%s", name, renewal);
    } else {
        snprintf(team, SLACK_ID_SIZE, "%s", id);
        check_scopes(doctor, team, buffer_text(&scopes));
    }
    slack_call_release(&call);
    buffer_release(&scopes);
    return answered;
}

/* "T1, T2, T3, T4, T5 and 7 more" */
static void name_teams(struct buffer *text, json_t *teams)
{
    size_t named = 0;
    for (void *at = json_object_iter(teams); at != NULL && named < TEAMS_NAMED_MAX;
         at = json_object_iter_next(teams, at)) {
        buffer_printf(text, "%s%s", named++ > 0 ? ", " : "", json_object_iter_key(at));
    }
    if (named < json_object_size(teams)) {
        buffer_printf(text, " and %zu more", json_object_size(teams) - named);
    }
}

static void fail_for_teams(struct doctor *doctor, json_t *teams, const char *problem,
                           const char *remedy)
{
    if (json_object_size(teams) > 0) {
        struct buffer names = {0};
        name_teams(&names, teams);
        fail(doctor, "token", "%s %s\n%s", problem, buffer_text(&names), remedy);
        buffer_release(&names);
    }
}

static void check_installations(struct doctor *doctor)
{
    static const char RENEWAL[] = "Someone in the workspace must add the app at /slack/install.";
    json_t *tokens = doctor->sealed_tokens;
    json_t *locked = json_object();
    size_t opened = 0;
    bool reachable = true;
    for (void *at = json_object_iter(tokens); at != NULL; at = json_object_iter_next(tokens, at)) {
        const char *team = json_object_iter_key(at);
        struct buffer token = {0};
        if (!seal_open(&doctor->config.token_key, team, json_text_at(tokens, team), &token)) {
            json_object_set_new(locked, team, json_true());
        } else if (opened++ < TOKENS_ASKED_MAX && reachable) {
            char name[sizeof "the token of " + SLACK_ID_SIZE];
            snprintf(name, sizeof name, "the token of %s", team);
            reachable =
                check_token(doctor, name, buffer_text(&token), RENEWAL, (char[SLACK_ID_SIZE]){0});
        }
        json_object_del(doctor->playing_teams, team);
        buffer_release(&token);
    }
    if (opened > TOKENS_ASKED_MAX) {
        pass("token", "%zu more open with the key; Slack was not asked about them",
             opened - TOKENS_ASKED_MAX);
    } else if (json_object_size(tokens) == 0) {
        skip("token", "no workspace has added the app yet: /slack/install is the page for that");
    }
    fail_for_teams(doctor, locked, "WORDLE_GOLF_TOKEN_KEY does not open the token of",
                   "Put the earlier key back. If it is lost, they must add the app again at "
                   "/slack/install; their scores are kept.");
    fail_for_teams(doctor, doctor->playing_teams, "there are scores but no token for", RENEWAL);
    json_decref(locked);
}

static void check_tokens(struct doctor *doctor)
{
    const struct config *config = &doctor->config;
    char team[SLACK_ID_SIZE] = "";
    bool can_open = config->token_key_text != NULL && doctor->has_records;
    if (config->api_url == NULL || (config->bot_token == NULL && !can_open)) {
        skip("token", "needs the above put right");
        return;
    }
    if (config->bot_token != NULL) {
        check_token(doctor, "SLACK_BOT_TOKEN", config->bot_token,
                    config->many_workspaces
                        ? "Unset it: with many workspaces, tokens are in the database."
                        : "Install the app to the workspace, and set SLACK_BOT_TOKEN to the Bot "
                          "User OAuth Token (xoxb-...) on its OAuth & Permissions page.",
                    team);
        json_object_del(doctor->playing_teams, team);
    }
    if (can_open) {
        check_installations(doctor);
    } else if (!config->many_workspaces && team[0] != '\0') {
        fail_for_teams(doctor, doctor->playing_teams,
                       "SLACK_BOT_TOKEN cannot speak for the channels of",
                       "Use that workspace's token, another database, or the settings for many "
                       "workspaces.");
    }
}

static void check_tick(struct doctor *doctor)
{
    static const char REMEDY[] = "With the server running, have a scheduler call /cron/tick with "
                                 "CRON_SECRET every minute, or set WORDLE_GOLF_TICK_SECONDS=60.";
    int64_t age = clock_game(doctor->config.clock_file) - doctor->last_tick_at;
    if (!doctor->has_records) {
        skip("tick", "needs Postgres");
    } else if (doctor->last_tick_at == 0) {
        fail(doctor, "tick", "there has been none, so no standings are posted\n%s", REMEDY);
    } else if (age > TICKS_STOPPED_MINUTES * INSTANT_MINUTE) {
        fail(doctor, "tick", "the last was %" PRId64 " minutes ago\n%s", age / INSTANT_MINUTE,
             REMEDY);
    } else {
        pass("tick", "the last was %" PRId64 " s ago", age > 0 ? age / INSTANT_SECOND : 0);
    }
}

int cli_doctor(int argc, char **argv)
{
    if (argc > 1) {
        return cli_fail(EXIT_USAGE, "doctor takes no arguments, not '%s'", argv[1]);
    }
    struct doctor doctor = {.sealed_tokens = json_object(), .playing_teams = json_object()};
    check_settings(&doctor);
    check_database(&doctor);
    check_tokens(&doctor);
    check_tick(&doctor);
    json_decref(doctor.sealed_tokens);
    json_decref(doctor.playing_teams);
    config_release(&doctor.config);
    return doctor.failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
