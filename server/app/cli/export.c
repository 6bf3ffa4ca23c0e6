#include <stdio.h>
#include <stdlib.h>

#include "server/app/cli/cli.h"
#include "server/archive/export.h"
#include "server/base/clock.h"

enum {
    EXPORT_MS = 6 * 60 * 60 * 1000
};

static void write_export(struct db *db, void *context)
{
    const struct order *order = context;
    order_finds_data(db, order); /* only a warning: an empty export is a sound one */
    if (order->side_csv) {
        export_side_csv(db, order->filter, stdout);
    } else {
        (order->csv ? export_csv : export_json)(db, order->filter, config_now(order->config),
                                                stdout);
    }
}

static int run(struct order *order)
{
    return db_snapshot(order->pool, clock_steady_ms() + EXPORT_MS, write_export, order) == DB_OK
               ? EXIT_SUCCESS
               : cli_fail(EXIT_FAILURE, "the export is incomplete");
}

int cli_export(int argc, char **argv)
{
    struct order order;
    return order_read(&order, "tcsg", argc, argv) ? order_run(&order, CONFIG_DATABASE, run)
                                                  : EXIT_USAGE;
}
