/* The subcommands. Each takes the arguments from its own name on, and returns the exit status. */
#pragma once

#include "server/base/config.h"

enum {
    EXIT_USAGE = 2
};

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

/* Prints each bad setting. On failure there is nothing to release. */
bool cli_load_config(struct config *config, enum config_scope scope);
