#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/golf/anonymous.h"
#include "db/workspaces/erasures.h"
#include "server/app/cli/cli.h"
#include "server/base/clock.h"
#include "server/features/erasure/erase.h"

enum {
    FORGET_MS = 60 * 1000
};

struct forgetting {
    const struct order *order;
    struct person_records records;
};

static void report(void *context)
{
    const struct forgetting *forgetting = context;
    const struct order *order = forgetting->order;
    const struct person_records *records = &forgetting->records;
    bool has_none = records->shares + records->others == 0;
    if (has_none && records->was_erased) {
        printf("%s has been forgotten in %s already, and nothing new is stored.\n", order->user,
               order->filter.team);
        return;
    }
    if (has_none) {
        printf("Nothing is stored for %s in %s: check the id. No import %s take in what they have "
               "sent so far.\n",
               order->user, order->filter.team, order->yes ? "will" : "would");
        return;
    }
    printf("%s %s (%s) in %s. Channels: %" PRId64 ", shares: %" PRId64 ", other records: %" PRId64
           ". Scores stay, as an anonymous player's.\n",
           order->yes ? "Forgot" : "Would forget", order->user,
           records->name != NULL ? records->name : "no name stored", order->filter.team,
           records->channels, records->shares, records->others);
}

static void forget(struct db *db, void *context)
{
    struct forgetting *forgetting = context;
    const struct order *order = forgetting->order;
    if (!order_finds_data(db, order)) {
        db_roll_back(db);
        return;
    }
    forgetting->records = db_person_records(db, order->filter.team, order->user);
    if (order->yes) {
        erase_person(db, order->filter.team, order->user, config_now(order->config));
    }
    db_on_commit(db, report, forgetting);
}

static int run(struct order *order)
{
    enum db_status status = db_transact(order->pool, clock_steady_ms() + FORGET_MS, forget,
                                        &(struct forgetting){.order = order});
    if (status == DB_UNAVAILABLE) {
        return cli_fail(EXIT_FAILURE, "DATABASE_URL: Postgres stopped answering: run it again");
    }
    if (status != DB_OK) {
        return cli_fail(EXIT_FAILURE, "nothing was erased");
    }
    return order->yes ? EXIT_SUCCESS
                      : cli_fail(EXIT_FAILURE, "nothing was erased: add --yes to go ahead");
}

int cli_forget(int argc, char **argv)
{
    struct order order;
    if (!order_read(&order, "tuy", argc, argv)) {
        return EXIT_USAGE;
    }
    if (order.filter.team == NULL || order.user == NULL) {
        return cli_fail(EXIT_USAGE, "forget needs --team and --user");
    }
    if (!order_is_id(order.user) || anonymous_is(order.user)) {
        return cli_fail(EXIT_USAGE, "--user takes a person's Slack id, such as U0123ABC, not '%s'",
                        order.user);
    }
    return order_run(&order, CONFIG_DATABASE, run);
}
