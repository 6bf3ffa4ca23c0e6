#pragma once

#include "server/inbound/game_action.h"

/*
 * action_refusal(), but as for a setting, the first to try where there is no active organiser
 * becomes one.
 */
json_t *admission_refusal(struct game_action *action, const char *deed);
