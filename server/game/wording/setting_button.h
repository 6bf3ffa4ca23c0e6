/* Buttons that change a setting. server/features/settings/ answers them. */
#pragma once

#include "server/slack/message.h"

/* The action_id is this, the setting's name, a colon and the button's place in its row. */
#define SETTING_ACTION_PREFIX "set:"

/* Adds a button that does what `/wordle set NAME VALUE` does. */
void setting_button_add(struct message *message, const char *label, const char *name,
                        const char *value);
