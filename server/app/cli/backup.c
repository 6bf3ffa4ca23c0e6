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
static bool load_config(struct config *config)
{
    bool loaded = cli_load_config(config, CONFIG_DATABASE);
    static char here[PATH_MAX];
    if (config->backups == NULL) {
        config->backups = getcwd(here, sizeof here) != NULL ? here : ".";
    }
    return loaded;
}

int cli_backup(int argc, char **argv)
{
    struct config config;
    if (argc > 1) {
        return cli_fail(EXIT_USAGE, "backup takes no arguments, not '%s'", argv[1]);
    }
    if (!load_config(&config)) {
        return EXIT_FAILURE;
    }
    struct buffer report = {0};
    enum dump_outcome outcome = backups_take(&config, "manual", &report);
    if (outcome == DUMP_DONE) {
        puts(buffer_text(&report));
    } else {
        cli_fail(0, "no backup was taken: %s",
                 outcome == DUMP_NOTHING ? "the database has no game yet" : buffer_text(&report));
    }
    buffer_release(&report);
    config_release(&config);
    return outcome == DUMP_DONE ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* A stopped server may be an older version next, so only a running one gets today's schema. */
static int restore_from(const struct config *config, int file, struct buffer *report)
{
    enum dump_outcome kept = backups_take(config, "before-restore", report);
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

int cli_restore_backup(int argc, char **argv)
{
    if (argc != 2 || (argv[1][0] == '-' && argv[1][1] != '\0')) {
        return cli_fail(EXIT_USAGE, "restore-backup takes one file, or - for standard input");
    }
    struct config config;
    if (!load_config(&config)) {
        return EXIT_FAILURE;
    }
    struct buffer report = {0};
    int file = argv[1][0] == '-' ? dup(STDIN_FILENO) : open(argv[1], O_RDONLY | O_CLOEXEC);
    int status = file >= 0 ? restore_from(&config, file, &report)
                           : cli_fail(EXIT_FAILURE, "cannot open %s: %s", argv[1], strerror(errno));
    if (file >= 0) {
        close(file);
    }
    buffer_release(&report);
    config_release(&config);
    return status;
}
