/* The form in which a player types their guesses. */
#pragma once

#include "server/inbound/interactions.h"

/* The action_id of the button that opens it, and its callback_id. */
#define FORM_ACTION "caddie_form"

json_t *caddie_form_button(const char *channel, int puzzle);

interaction_handler caddie_form_open;
interaction_handler caddie_form_submit;
