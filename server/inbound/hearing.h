/*
 * Commands and buttons that change a game, and who is entitled to them. An official is the
 * channel's organiser, or an admin or owner of the workspace.
 */
#pragma once

#include "server/game/game.h"
#include "server/inbound/lookup.h"

struct hearing {
    struct game *game; /* locked, with the bot in its channel; saved afterwards */
    const struct interaction *interaction;
    const char *user;

    /* The rest is hearing.c's own. */
    bool must_ask;
    bool asked;
    enum lookup admin;
};

/*
 * A transaction's body, so it may be repeated. Returns what only the user sees: NULL after
 * game_tell(), since they read the channel too.
 */
typedef json_t *hearing_action(struct hearing *hearing, void *context);

/*
 * For a command's `run` or a button's handler; a button on a private message replaces it with the
 * answer. Only an official may do `deed`, such as "end a round". With NULL anyone is heard.
 */
json_t *hearing_hold(const struct interaction *interaction, const char *deed, hearing_action *act,
                     void *context);

/*
 * For an action that depends on who asks. Where Slack must be asked, this gives LOOKUP_FAILED at
 * first: the action is then rolled back, and runs again with the answer.
 */
enum lookup hearing_is_official(struct hearing *hearing);

/* NULL for an official. Anyone else gets this answer, which says who can do `deed`. */
json_t *hearing_refusal(struct hearing *hearing, const char *deed);
