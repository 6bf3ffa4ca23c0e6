/* The frame of a subcommand that works on the stored data. */
#pragma once

#include "db/engine/db.h"
#include "server/app/cli/cli.h"

struct order {
    struct channel_key filter; /* --team and --channel, or NULL */
    const char *user;
    bool csv;
    bool side_csv;
    bool yes;
    void *context; /* the subcommand's own */

    const struct config *config;
    struct db_pool *pool;
};

/* `letters` are the options that it takes: t(eam), c(hannel), u(ser), (c)s(v) and y(es). Prints why
 * not. */
bool order_read(struct order *order, const char *letters, int argc, char **argv);

/* Whether an option's value can be an id. Slack writes those in capitals, and names mostly not. */
bool order_is_id(const char *text);

/* Loads the settings and opens the database around `run`, which returns the exit status. */
int order_run(struct order *order, enum config_scope scope, int (*run)(struct order *order));

/* Whether anything is stored for the order's filter. If not, it says so on stderr. */
bool order_finds_data(struct db *db, const struct order *order);
