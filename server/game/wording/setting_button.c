#include "server/game/wording/setting_button.h"

void setting_button_add(struct message *message, const char *label, const char *name,
                        const char *value)
{
    struct buffer action = {0};
    buffer_printf(&action, SETTING_ACTION_PREFIX "%s:%zu", name, message_button_count(message));
    message_add_button(message, block_button(label, action.bytes, value));
    buffer_release(&action);
}
