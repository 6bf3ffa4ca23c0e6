#include "server/game/wording/setting_button.h"

#include "server/slack/blocks.h"

void setting_button_add(json_t *row, const char *label, const char *name, const char *value)
{
    struct buffer action = {0};
    buffer_printf(&action, SETTING_ACTION_PREFIX "%s:%zu", name, json_array_size(row));
    json_array_append_new(row, block_button(label, action.bytes, value));
    buffer_release(&action);
}
