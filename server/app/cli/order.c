#include "server/app/cli/order.h"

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
    if (optind < argc) {
        cli_fail(0, "%s does not take '%s'", argv[0], argv[optind]);
    }
    return optind == argc;
}

bool order_is_id(const char *text)
{
    return slack_is_id(text) && strpbrk(text, "abcdefghijklmnopqrstuvwxyz") == NULL;
}

int order_run(struct order *order, enum config_scope scope, int (*run)(struct order *order))
{
    struct config config;
    if (!cli_load_config(&config, scope)) {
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
