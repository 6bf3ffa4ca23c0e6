#include "server/features/import/admission.h"

#include "server/slack/message.h"

json_t *admission_refusal(struct game_action *action, const char *deed)
{
    if (!action_may_take_role(action)) {
        return action_refusal(action, deed);
    }
    action_take_role(action);
    struct message message = {0};
    buffer_printf(&message.line,
                  "This channel had no active organiser, so <@%s> is now the organiser.",
                  action->user);
    game_tell(action->game, "organiser_changed", action->user, message_finish(&message));
    return NULL;
}
