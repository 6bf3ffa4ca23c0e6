/* A league's past: from the channel's own history, or from a file. */
#include "server/inbound/feature.h"

#include <string.h>

#include "db/golf/imports.h"
#include "server/features/import/dialogue.h"
#include "server/features/import/file_job.h"
#include "server/features/import/import.h"
#include "server/features/import/matching.h"
#include "server/features/import/revising.h"
#include "server/slack/fields.h"

static json_t *read_history(struct game_action *action, void *context)
{
    json_t *refusal = dialogue_admit(action, context);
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

static bool has_files(const struct interaction *interaction, const struct phrase *words)
{
    (void)words;
    return json_array_size(json_object_get(interaction->payload, "files")) > 0;
}

static json_t *run_import(const struct interaction *interaction, const struct phrase *words)
{
    if (has_files(interaction, words) && slack_is_direct(interaction->key.channel)) {
        return dialogue_take_message(interaction);
    }
    const char *kind = has_files(interaction, words) ? "file" : phrase_rest(words, 1);
    if (strcmp(kind, "file") == 0) {
        return dialogue_open_form(interaction);
    }
    if (strcmp(kind, "undo") == 0) {
        return revising_undo(interaction);
    }
    /* Text that is too long to split leaves only the first word. */
    struct phrase whole;
    if (kind[0] != '\0' || !phrase_split(&whole, interaction->text, strlen(interaction->text))) {
        return message_of_mrkdwn("`/wordle import` reads this channel's history, `/wordle import "
                                 "file` takes a file, and `/wordle import undo` takes the last "
                                 "file back.");
    }
    return on_history(interaction);
}

static bool prune_waiting(struct db *db, struct sweep_batch *batch)
{
    db_waiting_imports_prune(db, batch->now - FILE_WAITS_FOR);
    return false;
}

static void forget(struct db *db, const struct erasure *erasure)
{
    matching_forget(db, erasure->team, erasure->user, erasure->now);
    db_waiting_imports_forget(db, erasure->team, erasure->user);
}

static const struct command COMMANDS[] = {
    {.name = "import",
     .arguments = "[file|undo]",
     .summary = "bring in past scores, from this channel's history or a file",
     .topic = HELP_ORGANISERS,
     .run = run_import,
     .takes_long_text = true,
     .claims = has_files},
    {.name = "merge",
     .arguments = "GUEST @player",
     .summary = "give a member the scores of a name from a file",
     .topic = HELP_ORGANISERS,
     .run = revising_merge},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", "import_start", on_history},
    {"block_actions", FILE_ACTION, dialogue_press},
    {"block_actions", REVISE_ACTION, revising_press},
    {"view_submission", FILE_FORM, dialogue_take_form},
    {"view_submission", MATCH_FORM, dialogue_take_match},
    {0},
};

static const struct job_kind *const JOBS[] = {&IMPORT_JOB, &FILE_JOB, &REVISION_JOB, NULL};

const struct feature IMPORT_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .jobs = JOBS,
    .sweep = &(const struct sweep){"imports", .run = prune_waiting},
    .forget = forget,
};
