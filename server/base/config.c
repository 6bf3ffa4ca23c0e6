#include "server/base/config.h"

#include <arpa/inet.h>
#include <ctype.h>
#include <errno.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "db/engine/url.h"
#include "server/base/clock.h"
#include "server/base/url.h"

enum {
    SECRET_BYTES_MAX = 4096,
    SOCKET_TICK_SECONDS = 60,
};

enum need {
    OPTIONAL,
    ALWAYS,
    WITHOUT_SOCKET,
    FOR_ONE_WORKSPACE,
    FOR_MANY_WORKSPACES,
};

struct setting {
    const char *name;
    size_t field;
    enum config_scope scope;
    const char *fallback;
    enum need required;
    bool secret;                        /* may also come from the file that NAME_FILE names */
    bool (*is_valid)(const char *text); /* NULL for a whole number */
    void (*explain)(const char *text, struct buffer *why); /* optional, for an invalid text */
    const char *expected;
    int min;
    int max;
};

static bool is_address(const char *text)
{
    struct in6_addr address;
    return inet_pton(AF_INET, text, &address) == 1 || inet_pton(AF_INET6, text, &address) == 1;
}

/* Secrets travel in HTTP headers. */
static bool is_one_line(const char *text)
{
    while (*text != '\0' && !iscntrl((unsigned char)*text)) {
        text++;
    }
    return *text == '\0';
}

static bool is_one_word(const char *text)
{
    while (isgraph((unsigned char)*text)) {
        text++;
    }
    return *text == '\0';
}

static bool is_key(const char *text)
{
    return seal_key_parse(text, &(struct seal_key){0});
}

static bool is_readable(const char *path)
{
    return access(path, R_OK) == 0;
}

static bool is_clock_file(const char *path)
{
    return clock_read_offset(path, &(int64_t){0});
}

#define FIELD(name) offsetof(struct config, name)

static const struct setting SETTINGS[] = {
    {"DATABASE_URL", FIELD(database_url), CONFIG_DATABASE, .required = ALWAYS, .secret = true,
     .is_valid = db_url_is_valid, .explain = db_url_explain,
     .expected = "a libpq connection string, such as postgresql://user:password@host/database"},
    {"WORDLE_GOLF_DATABASE_CONNECTIONS", FIELD(database_connections), CONFIG_SERVER, "12", .min = 2,
     .max = 100},
    {"WORDLE_GOLF_BIND", FIELD(bind), CONFIG_SERVER, "0.0.0.0", .is_valid = is_address,
     .expected = "an IPv4 or IPv6 address"},
    {"PORT", FIELD(port), CONFIG_SERVER, "8080", .max = 65535},
    {"SLACK_APP_TOKEN", FIELD(app_token), CONFIG_SERVER, .secret = true, .is_valid = is_one_word,
     .expected = "the Slack app's app-level token (xapp-...)"},
    {"SLACK_SIGNING_SECRET", FIELD(signing_secret), CONFIG_SERVER, .required = WITHOUT_SOCKET,
     .secret = true, .is_valid = is_one_line,
     .expected = "the Slack app's signing secret, on one line"},
    {"SLACK_SIGNING_SECRET_PREVIOUS", FIELD(previous_signing_secret), CONFIG_SERVER, .secret = true,
     .is_valid = is_one_line, .expected = "the Slack app's other signing secret, on one line"},
    {"CRON_SECRET", FIELD(cron_secret), CONFIG_SERVER, .required = ALWAYS, .secret = true,
     .is_valid = is_one_line, .expected = "a secret of your own making, on one line"},
    {"SLACK_BOT_TOKEN", FIELD(bot_token), CONFIG_SERVER, .required = FOR_ONE_WORKSPACE,
     .secret = true, .is_valid = is_one_line,
     .expected = "the Slack app's bot token (xoxb-...), on one line"},
    {"SLACK_CLIENT_ID", FIELD(client_id), CONFIG_SERVER, .required = FOR_MANY_WORKSPACES,
     .secret = true, .is_valid = is_one_word, .expected = "the Slack app's client ID"},
    {"SLACK_CLIENT_SECRET", FIELD(client_secret), CONFIG_SERVER, .required = FOR_MANY_WORKSPACES,
     .secret = true, .is_valid = is_one_word, .expected = "the Slack app's client secret"},
    {"WORDLE_GOLF_URL", FIELD(public_url), CONFIG_SERVER, .required = FOR_MANY_WORKSPACES,
     .is_valid = url_is_base,
     .expected = "the server's address, such as https://golf.example.com, without /slack/events or "
                 "a query"},
    {"WORDLE_GOLF_TOKEN_KEY", FIELD(token_key_text), CONFIG_KEYS, .required = FOR_MANY_WORKSPACES,
     .secret = true, .is_valid = is_key,
     .expected = "32 random bytes in hexadecimal or base64, as from `openssl rand -hex 32`"},
    {"WORDLE_GOLF_TOKEN_KEY_PREVIOUS", FIELD(previous_token_key_text), CONFIG_KEYS, .secret = true,
     .is_valid = is_key,
     .expected = "another WORDLE_GOLF_TOKEN_KEY: 32 bytes in hexadecimal or base64"},
    {"SLACK_API_URL", FIELD(api_url), CONFIG_SERVER, "https://slack.com/api/",
     .is_valid = url_is_web, .expected = "an http or https URL"},
    {"SSL_CERT_FILE", FIELD(ca_file), CONFIG_SERVER, .is_valid = is_readable,
     .expected = "a readable file of trusted certificates"},
    {"WORDLE_GOLF_SLACK_TIMEOUT_SECONDS", FIELD(slack_timeout_seconds), CONFIG_SERVER, "10",
     .min = 1, .max = 60},
    {"WORDLE_GOLF_TICK_SECONDS", FIELD(tick_seconds), CONFIG_SERVER, "0", .max = 3600},
    {"WORDLE_GOLF_BACKUPS", FIELD(backups), CONFIG_DATABASE, .is_valid = is_one_line,
     .expected = "a directory, or off"},
    {"WORDLE_GOLF_CLOCK_FILE", FIELD(clock_file), CONFIG_DATABASE, .is_valid = is_clock_file,
     .expected = "a readable file that holds a number of seconds"},
};

/* An empty variable counts as not set, as it does to most tools that set them. */
static const char *variable(const char *name)
{
    const char *value = getenv(name);
    return value != NULL && *value != '\0' ? value : NULL;
}

/* WORDLE_GOLF_URL alone says nothing, since `manifest` reads it in either mode. */
static bool wants_many_workspaces(void)
{
    static const char *const SIGNS[] = {
        "SLACK_CLIENT_ID",          "SLACK_CLIENT_ID_FILE",  "SLACK_CLIENT_SECRET",
        "SLACK_CLIENT_SECRET_FILE", "WORDLE_GOLF_TOKEN_KEY", "WORDLE_GOLF_TOKEN_KEY_FILE",
    };
    for (size_t i = 0; i < sizeof SIGNS / sizeof *SIGNS; i++) {
        if (variable(SIGNS[i]) != NULL) {
            return true;
        }
    }
    return false;
}

/* Without the byte order mark and the white space that editors put around a secret. */
static const char *trim(char *text)
{
    static const char BYTE_ORDER_MARK[] = "\xEF\xBB\xBF";
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0) {
        text += strlen(BYTE_ORDER_MARK);
    }
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        text[--length] = '\0';
    }
    return text + strspn(text, " \t\r\n");
}

static const char *read_secret(struct config *config, const char *name, const char *path,
                               struct buffer *problems)
{
    char *text = arena_new(&config->texts, SECRET_BYTES_MAX + 1, 1);
    FILE *file = fopen(path, "re");
    size_t length = file != NULL ? fread(text, 1, SECRET_BYTES_MAX, file) : 0;
    const char *problem = file == NULL || ferror(file) ? strerror(errno) : NULL;
    if (file != NULL) {
        fclose(file);
    }
    if (problem == NULL && (length == SECRET_BYTES_MAX || strlen(text) != length)) {
        problem = "it is not a short UTF-8 text";
    }
    const char *secret = trim(text);
    if (problem == NULL && *secret == '\0') {
        problem = "it is empty";
    }
    if (problem != NULL) {
        buffer_printf(problems, "%s_FILE: cannot use %s: %s\n", name, path, problem);
        return NULL;
    }
    return secret;
}

static bool is_required(const struct config *config, enum need need)
{
    bool socket = variable("SLACK_APP_TOKEN") != NULL || variable("SLACK_APP_TOKEN_FILE") != NULL;
    return need == ALWAYS || (need == WITHOUT_SOCKET && !socket) ||
           need == (config->many_workspaces ? FOR_MANY_WORKSPACES : FOR_ONE_WORKSPACE);
}

static const char *find_value(struct config *config, const struct setting *setting,
                              struct buffer *problems)
{
    char file_variable[64];
    snprintf(file_variable, sizeof file_variable, "%s_FILE", setting->name);
    const char *path = setting->secret ? variable(file_variable) : NULL;
    const char *value = variable(setting->name);
    if (path != NULL && value != NULL) {
        buffer_printf(problems, "%s and %s are both set: keep one\n", setting->name, file_variable);
        return NULL;
    }
    if (path != NULL) {
        return read_secret(config, setting->name, path, problems);
    }
    value = value != NULL ? trim(arena_copy_text(&config->texts, value)) : "";
    if (*value == '\0' && is_required(config, setting->required)) {
        buffer_printf(problems, "%s is not set: %sit must be %s\n", setting->name,
                      setting->required == FOR_MANY_WORKSPACES ? "for many workspaces "
                      : setting->required == WITHOUT_SOCKET    ? "without SLACK_APP_TOKEN "
                                                               : "",
                      setting->expected);
    }
    return *value != '\0' ? value : setting->fallback;
}

static void load_setting(struct config *config, const struct setting *setting,
                         struct buffer *problems)
{
    void *field = (char *)config + setting->field;
    const char *value = find_value(config, setting, problems);
    if (value == NULL) {
        return;
    }
    if (setting->is_valid == NULL) {
        char *end = NULL;
        long number = strtol(value, &end, 10);
        if (*end == '\0' && number >= setting->min && number <= setting->max) {
            *(int *)field = (int)number;
        } else {
            buffer_printf(problems, "%s must be a whole number from %d to %d\n", setting->name,
                          setting->min, setting->max);
        }
    } else if (setting->is_valid(value)) {
        *(const char **)field = value;
    } else {
        buffer_printf(problems, "%s must be %s", setting->name, setting->expected);
        if (setting->explain != NULL) {
            buffer_add(problems, ", but ");
            setting->explain(value, problems);
        }
        buffer_add(problems, "\n");
    }
}

static const char *with_final_slash(struct config *config, const char *url)
{
    size_t length = strlen(url);
    char *copy = arena_new(&config->texts, length + 2, 1);
    snprintf(copy, length + 2, "%s%s", url, url[length - 1] == '/' ? "" : "/");
    return copy;
}

/* With HTTPS there is a proxy in between. */
static bool is_reached_directly(const char *url)
{
    return url != NULL && !url_is_https(url) && !url_is_loopback(url);
}

/* Nothing need call such a server: no scheduler, and without a signing secret not Slack. */
static void take_socket_defaults(struct config *config)
{
    if (variable("WORDLE_GOLF_TICK_SECONDS") == NULL) {
        config->tick_seconds = SOCKET_TICK_SECONDS;
    }
    if (variable("WORDLE_GOLF_BIND") == NULL && config->signing_secret == NULL &&
        !is_reached_directly(config->public_url)) {
        config->bind = "127.0.0.1";
    }
}

bool config_load(struct config *config, enum config_scope scope, struct buffer *problems)
{
    *config = (struct config){.many_workspaces = wants_many_workspaces()};
    for (size_t i = 0; i < sizeof SETTINGS / sizeof *SETTINGS; i++) {
        if (SETTINGS[i].scope <= scope) {
            load_setting(config, &SETTINGS[i], problems);
        }
    }
    if (config->app_token != NULL && config->many_workspaces) {
        buffer_add(problems, "SLACK_APP_TOKEN is for one workspace: unset it, or else "
                             "SLACK_CLIENT_ID, SLACK_CLIENT_SECRET and WORDLE_GOLF_TOKEN_KEY\n");
    }
    if (config->many_workspaces && is_reached_directly(config->public_url)) {
        buffer_add(problems, "WORDLE_GOLF_URL must be " PUBLIC_URL_EXPECTED "\n");
    }
    if (config->app_token != NULL) {
        take_socket_defaults(config);
    }
    if (config->backups != NULL && strcmp(config->backups, "off") == 0) {
        config->backups = NULL;
    }
    if (config->public_url != NULL) {
        config->public_url = url_without_final_slash(&config->texts, config->public_url);
    }
    if (config->token_key_text != NULL) {
        seal_key_parse(config->token_key_text, &config->token_key);
    }
    if (config->previous_token_key_text != NULL) {
        seal_key_parse(config->previous_token_key_text, &config->previous_token_key);
    }
    if (config->api_url != NULL) {
        config->api_url = with_final_slash(config, config->api_url);
        if (config->clock_file != NULL && !url_is_loopback(config->api_url)) {
            buffer_add(problems, "WORDLE_GOLF_CLOCK_FILE is for the sandbox: it is refused unless "
                                 "SLACK_API_URL is on loopback\n");
        }
    }
    return problems->length == 0;
}

void config_release(struct config *config)
{
    arena_release(&config->texts);
}

int64_t config_now(const struct config *config)
{
    return clock_game(config->clock_file);
}
