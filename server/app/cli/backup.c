/* The subcommands that take a backup: backup, restore-backup and migrate. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/app/backups.h"
#include "server/app/cli/cli.h"

/* With backups off, one that is asked for goes in the working directory. */
static enum dump_outcome take(struct config config, const char *occasion, struct buffer *report)
{
    char here[PATH_MAX];
    if (config.backups == NULL) {
        config.backups = getcwd(here, sizeof here) != NULL ? here : ".";
    }
    return backups_take(&config, occasion, report);
}

static int back_up(const struct config *config)
{
    struct buffer report = {0};
    enum dump_outcome outcome = take(*config, "manual", &report);
    if (outcome == DUMP_DONE) {
        puts(buffer_text(&report));
    } else {
        cli_fail(0, "no backup was taken: %s",
                 outcome == DUMP_NOTHING ? "the database has no game yet" : buffer_text(&report));
    }
    buffer_release(&report);
    return outcome == DUMP_DONE ? EXIT_SUCCESS : EXIT_FAILURE;
}

int cli_backup(int argc, char **argv)
{
    return cli_run_without_arguments(argc, argv, CONFIG_DATABASE, back_up);
}

/* A stopped server may be an older version next, so only a running one gets today's schema. */
static int restore_from(const struct config *config, int file, struct buffer *report)
{
    enum dump_outcome kept = take(*config, "before-restore", report);
    if (kept == DUMP_FAILED) {
        return cli_fail(EXIT_FAILURE,
                        "nothing was restored, since the present data could not be "
                        "backed up first: %s",
                        buffer_text(report));
    }
    if (kept == DUMP_DONE) {
        printf("The data as it was is in %s\n", buffer_text(report));
    }
    buffer_clear(report);
    bool served = false;
    if (!db_load(config->database_url, file, &served, report)) {
        return cli_fail(EXIT_FAILURE, "nothing was restored: %s", buffer_text(report));
    }
    if (served && db_migrate(config->database_url, report) != SCHEMA_READY) {
        return cli_fail(EXIT_FAILURE, "it was restored, but the server must be restarted: %s",
                        buffer_text(report));
    }
    puts("Restored. Repeat any request to be forgotten that is newer than the backup.");
    return EXIT_SUCCESS;
}

static int restore_backup(const struct config *config, const char *path)
{
    int file = path[0] == '-' ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return cli_fail(EXIT_FAILURE, "cannot open %s: %s", path, strerror(errno));
    }
    struct buffer report = {0};
    int status = restore_from(config, file, &report);
    close(file);
    buffer_release(&report);
    return status;
}

int cli_restore_backup(int argc, char **argv)
{
    return cli_run_on_file(argc, argv, restore_backup);
}

static int migrate(const struct config *config)
{
    struct buffer report = {0};
    int status = EXIT_SUCCESS;
    if (backups_migrate(config, &report) == SCHEMA_READY) {
        puts(buffer_text(&report));
    } else {
        status = cli_fail(EXIT_FAILURE, "DATABASE_URL: %s", buffer_text(&report));
    }
    buffer_release(&report);
    return status;
}

int cli_migrate(int argc, char **argv)
{
    return cli_run_without_arguments(argc, argv, CONFIG_DATABASE, migrate);
}
