/*
 * Commands and buttons that change a game, and who is entitled to them. The workspace's admins and
 * owners count as organisers.
 */
#pragma once

#include "server/game/game.h"
#include "server/inbound/lookup.h"

struct game_action {
    struct game *game; /* locked, with the bot in its channel; saved afterwards */
    const struct interaction *interaction;
    const char *user;
};

/*
 * A transaction's body, so it may be repeated. Returns what only the user sees: NULL after
 * game_tell(), since they read the channel too. It may use lookup.h: where Slack must be asked, the
 * look-up fails at first, and the action is rolled back and runs again with the answer.
 */
typedef json_t *action_body(struct game_action *action, void *context);

/*
 * For a command's `run` or a button's handler; a button on a private message replaces it with the
 * answer. Only an organiser may do `deed`, such as "end a round". With NULL anyone is heard.
 */
json_t *action_run(const struct interaction *interaction, const char *deed, action_body *act,
                   void *context);

/* For an action that depends on who asks. It is such a look-up. */
enum lookup action_is_by_organiser(struct game_action *action);

/* NULL for an organiser. Anyone else gets this answer, which says who can do `deed`. */
json_t *action_refusal(struct game_action *action, const char *deed);

/* Whether no organiser is active: still in the channel, and not deactivated. */
bool action_lacks_organiser(struct game_action *action);

/* Whether that is so, and the user is of this workspace. Taking it replaces the inactive ones. */
bool action_may_take_role(struct game_action *action);
void action_take_role(struct game_action *action);
