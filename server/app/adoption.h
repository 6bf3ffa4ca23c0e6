/* From one workspace to many, without a reinstall. */
#pragma once

#include "server/base/config.h"

/*
 * If SLACK_BOT_TOKEN is set in many-workspace mode, asks Slack whose it is and stores it as that
 * workspace's installation. Blocks. False if it must be tried again before serving.
 */
bool adopt_bot_token(const struct config *config);
