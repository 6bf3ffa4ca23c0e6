#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "db/workspaces/installations.h"
#include "db/workspaces/overview.h"
#include "server/app/cli/cli.h"
#include "server/base/clock.h"

enum {
    STEP_MS = 60 * 1000
};

struct workspace_erasure {
    const struct order *order;
    bool known;
    struct workspace_overview contents;
    bool emptied;
};

static void look(struct db *db, void *context)
{
    struct workspace_erasure *erasure = context;
    erasure->known = order_finds_data(db, erasure->order);
    erasure->contents = db_workspace_overview(db, erasure->order->filter.team);
}

static void condemn(struct db *db, void *context)
{
    const struct order *order = ((const struct workspace_erasure *)context)->order;
    db_installation_condemn(db, order->filter.team, config_now(order->config));
}

static void erase_batch(struct db *db, void *context)
{
    struct workspace_erasure *erasure = context;
    erasure->emptied = db_installation_erase(db, erasure->order->filter.team);
}

static bool step(struct workspace_erasure *erasure, db_body *body)
{
    return db_transact(erasure->order->pool, clock_steady_ms() + STEP_MS, body, erasure) == DB_OK;
}

static void report(const struct workspace_erasure *erasure, const char *verb)
{
    const struct workspace_overview *contents = &erasure->contents;
    printf("%s all of %s%s. Channels: %" PRId64 ", shares: %" PRId64 ", rooms: %" PRId64
           ", jobs waiting: %" PRId64 ".\n",
           verb, erasure->order->filter.team, contents->has_token ? ", with its token" : "",
           contents->channels, contents->shares, contents->rooms, contents->jobs);
}

static int run(struct order *order)
{
    struct workspace_erasure erasure = {.order = order};
    if (!step(&erasure, look) || !erasure.known) {
        return cli_fail(EXIT_FAILURE, "nothing was erased");
    }
    if (!order->yes) {
        report(&erasure, "Would erase");
        return cli_fail(EXIT_FAILURE, "nothing was erased: add --yes to go ahead");
    }
    bool going = step(&erasure, condemn);
    while (going && !erasure.emptied) {
        going = step(&erasure, erase_batch);
    }
    if (!going) {
        return cli_fail(EXIT_FAILURE, "the erasure is incomplete: run it again");
    }
    report(&erasure, "Erased");
    return EXIT_SUCCESS;
}

int cli_erase_workspace(int argc, char **argv)
{
    struct order order;
    if (!order_read(&order, "ty", argc, argv)) {
        return EXIT_USAGE;
    }
    return order.filter.team != NULL ? order_run(&order, CONFIG_DATABASE, run)
                                     : cli_fail(EXIT_USAGE, "erase-workspace needs --team");
}
