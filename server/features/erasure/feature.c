/* /wordle forget-me */
#include "server/inbound/feature.h"

#include <string.h>

#include "server/features/erasure/erase.h"
#include "server/slack/message.h"

#define CONFIRM_ACTION "forget_confirm"
#define CANCEL_ACTION "forget_cancel"

static json_t *run_forget_me(const struct interaction *interaction, const struct phrase *words)
{
    if (words->count > 1) {
        return message_of_mrkdwn("`/wordle forget-me` takes nothing after it: everyone can erase "
                                 "only themselves.");
    }
    struct message message = {0};
    message_printf(
        &message, LINE_MRKDWN,
        "*Erase you from Wordle Golf, in every channel of this workspace?*\n"
        "Your name, statistics and reminder go for good, and no import brings them back. Past "
        "results keep their holes and show an anonymous player. Messages that are in Slack "
        "already stay there.");
    json_t *confirm = block_button("Erase me", CONFIRM_ACTION, interaction->user);
    message_add_button(&message, block_button_in_red(confirm));
    message_add_button(&message, block_button("Keep my scores", CANCEL_ACTION, interaction->user));
    return message_finish(&message);
}

static json_t *erase(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    erase_person(db, interaction->key.team, interaction->user, interaction->now);
    /* The answer waits in a lane that is named after its reader. */
    struct interaction farewell = *interaction;
    farewell.user = "forgotten";
    interaction_respond(db, &farewell,
                        message_of_mrkdwn("Done: I have forgotten you. If you share another "
                                          "Wordle, you start afresh as a new player."),
                        true);
    return NULL;
}

static json_t *keep(struct db *db, const struct interaction *interaction, void *context)
{
    (void)context;
    interaction_respond(db, interaction, message_of_mrkdwn("Nothing was erased."), true);
    return NULL;
}

/* A button holds the id of the person who asked, and does nothing for anyone else. */
static json_t *on_button(const struct interaction *interaction)
{
    if (strcmp(interaction->text, interaction->user) != 0) {
        return NULL;
    }
    bool confirmed = strcmp(interaction->name, CONFIRM_ACTION) == 0;
    return interaction_transact(interaction, confirmed ? erase : keep, NULL);
}

static const struct command COMMANDS[] = {
    {.name = "forget-me",
     .summary = "Erase yourself from this workspace's data",
     .topic = HELP_PERSONAL,
     .run = run_forget_me},
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", CONFIRM_ACTION, on_button},
    {"block_actions", CANCEL_ACTION, on_button},
    {0},
};

const struct feature ERASURE_FEATURE = {.commands = COMMANDS, .interactions = INTERACTIONS};
