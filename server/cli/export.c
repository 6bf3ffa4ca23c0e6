#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "db/pool.h"
#include "server/archive/export.h"
#include "server/base/clock.h"
#include "server/cli/cli.h"

enum {
    EXPORT_MS = 6 * 60 * 60 * 1000
};

static void run_export(struct db *db, void *filter)
{
    export_json(db, *(struct channel_key *)filter, clock_real(), stdout);
}

int cli_export(int argc, char **argv)
{
    static const struct option OPTIONS[] = {
        {"team", required_argument, NULL, 't'},
        {"channel", required_argument, NULL, 'c'},
        {0},
    };
    struct channel_key filter = {0};
    for (int option = 0; (option = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        if (option == '?') {
            return EXIT_USAGE;
        }
        *(option == 't' ? &filter.team : &filter.channel) = optarg;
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
        if (db_snapshot(pool, db_clock_ms() + EXPORT_MS, run_export, &filter) != DB_OK) {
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
