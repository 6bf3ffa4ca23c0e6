/* The settings, from the environment. docs/configuration.md explains each. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "core/base/buffer.h"
#include "core/base/memory.h"
#include "server/base/seal.h"

#define PUBLIC_URL_EXPECTED                                                                        \
    "the server's public HTTPS address, such as https://golf.example.com, without /slack/events "  \
    "or a query"

struct config {
    const char *database_url;
    int database_connections;
    const char *bind;
    int port;
    const char *signing_secret;          /* may be NULL with `app_token` */
    const char *app_token;               /* chooses Socket Mode, or NULL */
    const char *previous_signing_secret; /* or NULL */
    const char *cron_secret;
    const char *bot_token; /* may be NULL with many workspaces */
    bool many_workspaces;  /* if so, the next five are set */
    const char *client_id;
    const char *client_secret;
    const char *public_url; /* has no final slash */
    const char *token_key_text;
    struct seal_key token_key;
    const char *previous_token_key_text; /* or NULL */
    struct seal_key previous_token_key;
    const char *api_url; /* ends in a slash */
    const char *ca_file; /* or NULL for the system's */
    int slack_timeout_seconds;
    int tick_seconds;       /* or 0 */
    const char *backups;    /* their directory, or NULL for none */
    const char *clock_file; /* or NULL */
    struct arena texts;
};

enum config_scope {
    CONFIG_DATABASE, /* for subcommands that only open the database */
    CONFIG_KEYS,     /* and the tokens in it */
    CONFIG_SERVER,
};

/* On failure `problems` has a line for each bad setting. Release the config either way. */
bool config_load(struct config *config, enum config_scope scope, struct buffer *problems);
void config_release(struct config *config);

/* Game time. */
int64_t config_now(const struct config *config);
