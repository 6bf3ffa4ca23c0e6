/* The subcommands, and what they share. */
#pragma once

#include "db/engine/db.h"
#include "server/base/config.h"

enum {
    EXIT_USAGE = 2
};

/* Each takes the arguments from its own name on, and returns the exit status. */
int cli_serve(int argc, char **argv);
int cli_migrate(int argc, char **argv);
int cli_export(int argc, char **argv);
int cli_import(int argc, char **argv);
int cli_restore(int argc, char **argv);
int cli_backup(int argc, char **argv);
int cli_restore_backup(int argc, char **argv);
int cli_doctor(int argc, char **argv);
int cli_selftest(int argc, char **argv);
int cli_status(int argc, char **argv);
int cli_forget(int argc, char **argv);
int cli_erase_workspace(int argc, char **argv);
int cli_reseal(int argc, char **argv);
int cli_manifest(int argc, char **argv);
int cli_caddie(int argc, char **argv);

/* Prints a line for the person at the terminal, and returns `status`. */
int cli_fail(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* These check the arguments, and load the settings around `run`. A `path` of "-" is stdin. */
int cli_run_without_arguments(int argc, char **argv, enum config_scope scope,
                              int (*run)(const struct config *config));
int cli_run_on_file(int argc, char **argv,
                    int (*run)(const struct config *config, const char *path));

/* What a subcommand that works on the stored data was asked to do. */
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

/*
 * `letters` are its options: t(eam), c(hannel), u(ser), (c)s(v), (side) g(ames), y(es).
 * False once it has printed what is wrong.
 */
bool order_read(struct order *order, const char *letters, int argc, char **argv);

/* Whether an option's value can be an id. Slack writes those in capitals, and names mostly not. */
bool order_is_id(const char *text);

/* Loads the settings and opens the database around `run`, which returns the exit status. */
int order_run(struct order *order, enum config_scope scope, int (*run)(struct order *order));

/* Whether anything is stored for the order's filter. If not, it says so on stderr. */
bool order_finds_data(struct db *db, const struct order *order);
