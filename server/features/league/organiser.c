/* `/wordle organiser` (F1). */
#include <string.h>

#include "server/features/league/commands.h"
#include "server/game/tell.h"
#include "server/inbound/hearing.h"
#include "server/inbound/naming.h"
#include "server/slack/message.h"

struct succession {
    struct named heir;
    bool to_self;

    /* Whom Slack was asked about: the heir, or with `to_self` the organiser. */
    char subject[SLACK_ID_SIZE];
    struct account account;
};

static json_t *show(struct hearing *hearing, void *context)
{
    (void)context;
    const char *organiser = hearing->game->channel.organiser;
    return message_of_mrkdwn(
        organiser == NULL ? "This channel has no organiser. `/wordle organiser me` takes the role."
                          : db_printf(hearing->game->db,
                                      "<@%s> is the organiser. They or a workspace admin can hand "
                                      "the role over: `/wordle organiser @player`.",
                                      organiser));
}

static json_t *find_organiser(struct db *db, const struct interaction *interaction, void *context)
{
    struct succession *succession = context;
    struct game game;
    if (game_view(&game, db, interaction->key, interaction->now) &&
        game.channel.organiser != NULL) {
        (void)snprintf(succession->subject, sizeof succession->subject, "%s",
                       game.channel.organiser);
    }
    return NULL;
}

static json_t *check_heir(const struct succession *succession)
{
    struct account heir = succession->account;
    if (!heir.known) {
        return message_of_mrkdwn("Slack didn't tell me about them, so nothing has changed. Please "
                                 "try again in a moment.");
    }
    return heir.is_bot || heir.deactivated || heir.outsider
               ? message_of_mrkdwn("Nothing has changed: the organiser must be a person with an "
                                   "active account in this workspace.")
               : NULL;
}

static json_t *hear(struct hearing *hearing, void *context)
{
    const struct succession *succession = context;
    struct game *game = hearing->game;
    const char *organiser = game->channel.organiser;
    const char *heir = succession->heir.player;
    if (organiser != NULL && strcmp(organiser, heir) == 0) {
        return message_of_mrkdwn(
            db_printf(game->db, "Nothing to change: <@%s> is the organiser already.", heir));
    }
    bool vacant = organiser == NULL ||
                  (strcmp(organiser, succession->subject) == 0 && succession->account.deactivated);
    json_t *refusal = NULL;
    if (!vacant || !succession->to_self || interaction_is_outsider(hearing->interaction)) {
        refusal = hearing_refusal(hearing, "choose the organiser");
    }
    if (refusal == NULL && !succession->to_self) {
        refusal = check_heir(succession);
    }
    if (refusal != NULL) {
        return refusal;
    }
    game->channel.organiser = heir;
    game->changed = true;
    const char *news =
        succession->to_self
            ? db_printf(game->db, "⚙️ <@%s> is now the organiser.", heir)
            : db_printf(game->db, "⚙️ <@%s> made <@%s> the organiser.", hearing->user, heir);
    game_tell(game, "organiser_changed", heir, message_of_mrkdwn(news));
    return NULL;
}

json_t *organiser_command(const struct interaction *interaction, const struct phrase *words)
{
    if (words->count == 1) {
        return hearing_hold(interaction, NULL, show, NULL);
    }
    struct succession succession = {0};
    json_t *refusal = naming_read(interaction, words, 1, &succession.heir);
    if (refusal != NULL) {
        return refusal;
    }
    if (succession.heir.end < words->count) {
        return command_correct(words, "Name one player.");
    }
    succession.to_self = strcmp(succession.heir.player, interaction->user) == 0;
    if (succession.to_self) {
        refusal = interaction_transact(interaction, find_organiser, &succession);
    } else {
        memcpy(succession.subject, succession.heir.player, sizeof succession.subject);
    }
    if (refusal == NULL && succession.subject[0] != '\0') {
        succession.account = lookup_account(interaction, succession.subject);
    }
    return refusal != NULL ? refusal : hearing_hold(interaction, NULL, hear, &succession);
}
