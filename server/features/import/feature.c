/* /wordle import, and the introduction's button for it. */
#include "server/inbound/feature.h"

#include "server/features/import/import.h"
#include "server/slack/direct.h"
#include "server/slack/message.h"

static json_t *start(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    struct game game;
    if (slack_is_direct(interaction->key.channel) ||
        !game_open_or_start(&game, db, interaction->key, interaction->now)) {
        return message_of_mrkdwn("Run `/wordle import` in the channel whose shares I should read.");
    }
    if (!import_start(&game, interaction->user, interaction->response_url)) {
        return message_of_mrkdwn("An import is under way here already. Its message in the channel "
                                 "shows how far it has come.");
    }
    return NULL;
}

static json_t *run_import(const struct interaction *interaction, const struct phrase *words)
{
    if (words->count > 1) {
        return message_of_mrkdwn("`/wordle import` takes nothing after it: it reads all of this "
                                 "channel's history.");
    }
    return interaction_transact(interaction, start, NULL);
}

static json_t *start_and_respond(struct db *db, const struct interaction *interaction,
                                 void *context)
{
    json_t *refusal = start(db, interaction, context);
    if (refusal != NULL) {
        interaction_respond(db, interaction, refusal, false);
    }
    return NULL;
}

static json_t *on_button(const struct interaction *interaction)
{
    return interaction->key.channel != NULL
               ? interaction_transact(interaction, start_and_respond, NULL)
               : NULL;
}

static const struct command COMMANDS[] = {
    {.name = "import",
     .summary = "Read this channel's earlier shares into the statistics",
     .topic = HELP_ORGANISERS,
     .run = run_import},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", "import_start", on_button},
    {0},
};

static const struct job_kind *const JOBS[] = {&IMPORT_JOB, NULL};

const struct feature IMPORT_FEATURE = {
    .commands = COMMANDS, .interactions = INTERACTIONS, .jobs = JOBS};
