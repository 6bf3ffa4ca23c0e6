#include <stdio.h>
#include <stdlib.h>

#include "server/app/backups.h"
#include "server/app/cli/cli.h"

int cli_migrate(int argc, char **argv)
{
    struct config config;
    if (argc > 1) {
        return cli_fail(EXIT_USAGE, "migrate takes no arguments, not '%s'", argv[1]);
    }
    if (!cli_load_config(&config, CONFIG_DATABASE)) {
        return EXIT_FAILURE;
    }
    struct buffer report = {0};
    int status = EXIT_SUCCESS;
    if (backups_migrate(&config, &report) == SCHEMA_READY) {
        puts(buffer_text(&report));
    } else {
        status = cli_fail(EXIT_FAILURE, "DATABASE_URL: %s", buffer_text(&report));
    }
    buffer_release(&report);
    config_release(&config);
    return status;
}
