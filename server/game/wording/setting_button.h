/* Buttons that change a setting. server/settings/ answers them. */
#pragma once

#include "server/base/json.h"

/* The action_id is this, the setting's name, a colon and the button's place in its row. */
#define SETTING_ACTION_PREFIX "set:"

/* Appends to the array `row` a button that does what `/wordle set NAME VALUE` does. */
void setting_button_add(json_t *row, const char *label, const char *name, const char *value);
