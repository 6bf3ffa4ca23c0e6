/* A workspace's life with the app, in many-workspace mode. */
#pragma once

#include "server/inbound/events.h"
#include "server/inbound/interactions.h"

enum {
    INSTALLATION_KEPT_DAYS = 30 /* after an uninstall */
};

/* Stores a sealed token and resumes the channels. False while old data is being erased. */
bool installation_begin(struct db *db, const char *team, const char *sealed, int64_t now);

/* Whether the event's handler may run: for a workspace that is not installed, nothing is stored. */
bool installation_admits_event(struct db *db, const struct event *event);

/* Runs `handle` if the workspace is installed, or else says how to install. */
json_t *installation_guard(const struct interaction *interaction, interaction_handler *handle);

/*
 * If SLACK_BOT_TOKEN is set in many-workspace mode, asks Slack whose it is and stores it as that
 * workspace's installation. Blocks. False if it must be tried again before serving.
 */
bool installation_adopt_bot_token(const struct config *config);
