#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/engine/pool.h"
#include "server/app/cli/cli.h"
#include "server/archive/csv.h"
#include "server/archive/export.h"
#include "server/base/clock.h"

enum {
    EXPORT_MS = 6 * 60 * 60 * 1000
};

struct export_order {
    struct channel_key filter;
    void (*write)(struct db *db, struct channel_key filter, int64_t now, FILE *out);
};

static void run_export(struct db *db, void *context)
{
    const struct export_order *order = context;
    order->write(db, order->filter, clock_real(), stdout);
}

int cli_export(int argc, char **argv)
{
    static const struct option OPTIONS[] = {
        {"team", required_argument, NULL, 't'},
        {"channel", required_argument, NULL, 'c'},
        {"csv", no_argument, NULL, 's'},
        {0},
    };
    struct export_order order = {.write = export_json};
    for (int option = 0; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        if (option == '?') {
            return EXIT_USAGE;
        }
        if (option == 's') {
            order.write = export_csv;
        } else {
            *(option == 't' ? &order.filter.team : &order.filter.channel) = optarg;
        }
    }
    if (optind < argc) {
        return cli_fail(EXIT_USAGE, "export does not take '%s'", argv[optind]);
    }
    struct config config;
    if (!cli_load_config(&config, CONFIG_DATABASE)) {
        return EXIT_FAILURE;
    }
    int status = EXIT_FAILURE;
    struct db_pool *pool = cli_open_database(&config);
    if (pool != NULL) {
        if (db_snapshot(pool, clock_steady_ms() + EXPORT_MS, run_export, &order) != DB_OK) {
            cli_fail(status, "the export is incomplete");
        } else if (fflush(stdout) != 0 || ferror(stdout)) {
            cli_fail(status, "cannot write the export: %s", strerror(errno));
        } else {
            status = EXIT_SUCCESS;
        }
        db_pool_free(pool);
    }
    config_release(&config);
    return status;
}
