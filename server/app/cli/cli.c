#include "server/app/cli/cli.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/archive/archive.h"
#include "db/engine/migrate.h"
#include "db/engine/pool.h"
#include "server/app/app.h"
#include "server/slack/fields.h"

int cli_fail(int status, const char *format, ...)
{
    struct buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&line, format, arguments);
    va_end(arguments);
    bool ends_line = line.length > 0 && line.bytes[line.length - 1] == '\n';
    fprintf(stderr, "wordle-golf: %s%s", buffer_text(&line), ends_line ? "" : "\n");
    buffer_release(&line);
    return status;
}

/* Prints each bad setting. On failure there is nothing to release. */
static bool load_config(struct config *config, enum config_scope scope)
{
    struct buffer problems = {0};
    bool loaded = config_load(config, scope, &problems);
    for (const char *line = buffer_text(&problems); *line != '\0';) {
        size_t length = strcspn(line, "\n");
        cli_fail(0, "%.*s", (int)length, line);
        line += length + (line[length] != '\0');
    }
    buffer_release(&problems);
    if (!loaded) {
        config_release(config);
    }
    return loaded;
}

int cli_run_without_arguments(int argc, char **argv, enum config_scope scope,
                              int (*run)(const struct config *config))
{
    if (argc > 1) {
        return cli_fail(EXIT_USAGE, "%s takes no arguments, not '%s'", argv[0], argv[1]);
    }
    struct config config;
    if (!load_config(&config, scope)) {
        return EXIT_FAILURE;
    }
    int status = run(&config);
    config_release(&config);
    return status;
}

int cli_run_on_file(int argc, char **argv,
                    int (*run)(const struct config *config, const char *path))
{
    if (argc != 2 || (argv[1][0] == '-' && argv[1][1] != '\0')) {
        return cli_fail(EXIT_USAGE, "%s takes one file, or - for standard input", argv[0]);
    }
    struct config config;
    if (!load_config(&config, CONFIG_DATABASE)) {
        return EXIT_FAILURE;
    }
    int status = run(&config, argv[1]);
    config_release(&config);
    return status;
}

bool order_read(struct order *order, const char *letters, int argc, char **argv)
{
    static const struct option OPTIONS[] = {
        {"team", required_argument, NULL, 't'}, {"channel", required_argument, NULL, 'c'},
        {"user", required_argument, NULL, 'u'}, {"csv", no_argument, NULL, 's'},
        {"side-csv", no_argument, NULL, 'g'},   {"yes", no_argument, NULL, 'y'},
    };
    struct option taken[sizeof OPTIONS / sizeof *OPTIONS + 1] = {0};
    for (size_t i = 0, count = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++) {
        if (strchr(letters, OPTIONS[i].val) != NULL) {
            taken[count++] = OPTIONS[i];
        }
    }
    *order = (struct order){0};
    for (int option = 0; (option = getopt_long(argc, argv, "", taken, NULL)) != -1;) {
        switch (option) {
        case 't':
            order->filter.team = optarg;
            break;
        case 'c':
            order->filter.channel = optarg;
            break;
        case 'u':
            order->user = optarg;
            break;
        case 's':
            order->csv = true;
            break;
        case 'g':
            order->side_csv = true;
            break;
        case 'y':
            order->yes = true;
            break;
        default:
            return false;
        }
    }
    return optind == argc || cli_fail(false, "%s does not take '%s'", argv[0], argv[optind]);
}

bool order_is_id(const char *text)
{
    return slack_is_id(text) && strpbrk(text, "abcdefghijklmnopqrstuvwxyz") == NULL;
}

int order_run(struct order *order, enum config_scope scope, int (*run)(struct order *order))
{
    struct config config;
    if (!load_config(&config, scope)) {
        return EXIT_FAILURE;
    }
    int status = EXIT_FAILURE;
    struct buffer report = {0};
    if (db_inspect_schema(config.database_url, &report) == SCHEMA_READY) {
        struct order opened = *order;
        opened.config = &config;
        opened.pool = app_open_pool(config.database_url);
        status = run(&opened);
        db_pool_free(opened.pool);
    } else {
        cli_fail(0, "DATABASE_URL: %s", buffer_text(&report));
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        status = cli_fail(EXIT_FAILURE, "cannot write the output: %s", strerror(errno));
    }
    buffer_release(&report);
    config_release(&config);
    return status;
}

bool order_finds_data(struct db *db, const struct order *order)
{
    const char *team = order->filter.team;
    const char *channel = order->filter.channel;
    enum part_id part = channel != NULL ? PART_CHANNEL : PART_WORKSPACE;
    bool found = (team == NULL && channel == NULL) ||
                 db_next(db_archive_next(db, part, order->filter, (struct channel_key){"", ""}));
    if (!found && !db_failed(db)) {
        cli_fail(0, "nothing is stored for%s%s: give Slack's ids, such as T0123ABC and C0123ABC",
                 team != NULL ? db_printf(db, " workspace %s", team) : "",
                 channel != NULL ? db_printf(db, " channel %s", channel) : "");
    }
    return found;
}
