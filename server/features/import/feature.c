/* /wordle import, and the introduction's button for it. */
#include "server/inbound/feature.h"

#include "server/features/import/import.h"
#include "server/inbound/game_action.h"
#include "server/slack/message.h"

/* As for a setting, the first to try where there is no active organiser becomes one. */
static json_t *admit(struct game_action *action)
{
    if (!action_may_take_role(action)) {
        return action_refusal(action, "import scores");
    }
    action_take_role(action);
    struct message message = {0};
    buffer_printf(&message.line,
                  "This channel had no active organiser, so <@%s> is now the organiser.",
                  action->user);
    game_tell(action->game, "organiser_changed", action->user, message_finish(&message));
    return NULL;
}

static json_t *read_history(struct game_action *action, void *context)
{
    (void)context;
    json_t *refusal = admit(action);
    if (refusal == NULL &&
        !import_start(action->game, action->user, action->interaction->response_url)) {
        return message_of_mrkdwn("An import is under way here already. Its message in the channel "
                                 "shows how far it has come.");
    }
    return refusal;
}

static json_t *on_history(const struct interaction *interaction)
{
    return action_run(interaction, NULL, read_history, NULL);
}

static json_t *run_import(const struct interaction *interaction, const struct phrase *words)
{
    if (words->count > 1) {
        return message_of_mrkdwn("`/wordle import` takes nothing after it: it reads all of this "
                                 "channel's history.");
    }
    return on_history(interaction);
}

static const struct command COMMANDS[] = {
    {.name = "import",
     .topic = HELP_ORGANISERS,
     .summary = "read this channel's earlier shares, and play them out as rounds",
     .run = run_import},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", "import_start", on_history},
    {0},
};

static const struct job_kind *const JOBS[] = {&IMPORT_JOB, NULL};

const struct feature IMPORT_FEATURE = {
    .commands = COMMANDS, .interactions = INTERACTIONS, .jobs = JOBS};
