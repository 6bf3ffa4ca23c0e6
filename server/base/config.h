/* The settings, from the environment. docs/configuration.md explains each. */
#pragma once

#include <stdbool.h>

#include "core/buffer.h"
#include "core/memory.h"

struct config {
    const char *database_url;
    int database_connections;
    const char *bind;
    int port;
    const char *signing_secret;
    const char *cron_secret;
    const char *bot_token;
    const char *api_url; /* ends in a slash */
    const char *ca_file; /* or NULL for the system's */
    int slack_timeout_seconds;
    int tick_seconds;       /* or 0 */
    const char *clock_file; /* or NULL */
    struct arena texts;
};

enum config_scope {
    CONFIG_DATABASE, /* for subcommands that only open the database */
    CONFIG_SERVER,
};

/* On failure `problems` has a line for each bad setting. Release the config either way. */
bool config_load(struct config *config, enum config_scope scope, struct buffer *problems);
void config_release(struct config *config);
