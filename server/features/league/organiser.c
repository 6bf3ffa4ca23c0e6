/* `/wordle organiser`. */
#include <string.h>

#include "db/golf/departures.h"
#include "server/features/league/commands.h"
#include "server/game/organisers.h"
#include "server/inbound/game_action.h"
#include "server/inbound/naming.h"
#include "server/slack/message.h"

static const char DEED[] = "choose the organisers";

static json_t *show(struct game_action *action, void *context)
{
    (void)context;
    struct id_list organisers = action->game->channel.organisers;
    if (action_lacks_organiser(action)) {
        return message_of_mrkdwn(
            "This channel has no active organiser. `/wordle organiser me` takes the role.");
    }
    struct message message = {0};
    organisers_mention(&message.line, organisers, "and");
    buffer_printf(&message.line,
                  " %s. They or a workspace admin can use `/wordle organiser add @player` and "
                  "`/wordle organiser remove @player`. `/wordle organiser @player` hands the role "
                  "over.",
                  organisers.count == 1 ? "is the organiser" : "are the organisers");
    return message_finish(&message);
}

static json_t *tell(struct game *game, const char *player, const char *news)
{
    game_tell(game, "organiser_changed", player, message_of_mrkdwn(news));
    return NULL;
}

static json_t *needless(struct game *game, const char *player, const char *state)
{
    return message_of_mrkdwn(db_printf(game->db, "Nothing to change: <@%s> is %s.", player, state));
}

/* NULL if the user may give `player` the role. */
static json_t *check_appointment(struct game_action *action, const char *player)
{
    json_t *refusal = action_refusal(action, DEED);
    if (refusal != NULL || strcmp(player, action->user) == 0) {
        return refusal;
    }
    struct account account = lookup_account(action->interaction, player);
    if (!account.known) {
        return message_of_mrkdwn("Slack didn't tell me about them, so nothing has changed. Please "
                                 "try again in a moment.");
    }
    if (account.is_bot || account.deactivated || account.outsider) {
        return message_of_mrkdwn("Nothing has changed: an organiser must be a person with an "
                                 "active account in this workspace.");
    }
    return db_has_departed(action->game->db, action->game->channel.key, player)
               ? message_of_mrkdwn("Nothing has changed: they have left this channel.")
               : NULL;
}

static bool takes_vacant_role(struct game_action *action, const char *player)
{
    if (strcmp(player, action->user) != 0 || !action_may_take_role(action)) {
        return false;
    }
    action_take_role(action);
    tell(action->game, player,
         db_printf(action->game->db, "⚙️ <@%s> is now the organiser.", player));
    return true;
}

static json_t *add(struct game_action *action, void *context)
{
    const char *player = context;
    struct game *game = action->game;
    if (organisers_include(&game->channel, player)) {
        return needless(game, player, "an organiser already");
    }
    if (takes_vacant_role(action, player)) {
        return NULL;
    }
    json_t *refusal = check_appointment(action, player);
    if (refusal != NULL) {
        return refusal;
    }
    organisers_add(game, player);
    return tell(game, player,
                db_printf(game->db, "⚙️ <@%s> made <@%s> an organiser.", action->user, player));
}

static json_t *dismiss(struct game_action *action, void *context)
{
    const char *player = context;
    struct game *game = action->game;
    if (!organisers_include(&game->channel, player)) {
        return needless(game, player, "not an organiser");
    }
    json_t *refusal = action_refusal(action, DEED);
    if (refusal != NULL) {
        return refusal;
    }
    organisers_remove(game, player);
    return tell(game, player,
                db_printf(game->db, "⚙️ <@%s> removed <@%s> as an organiser.%s", action->user,
                          player,
                          game->channel.organisers.count == 0
                              ? " There is none now: `/wordle organiser me` takes the role."
                              : ""));
}

/* An organiser hands over their own role. An admin, who has none, hands over everyone's. */
static json_t *hand_over(struct game_action *action, void *context)
{
    const char *heir = context;
    struct game *game = action->game;
    const char *user = action->user;
    bool to_self = strcmp(heir, user) == 0;
    size_t count = game->channel.organisers.count;
    if (organisers_include(&game->channel, heir) && (to_self || count == 1)) {
        return needless(game, heir, count == 1 ? "the organiser already" : "an organiser already");
    }
    if (takes_vacant_role(action, heir)) {
        return NULL;
    }
    json_t *refusal = check_appointment(action, heir);
    if (refusal != NULL) {
        return refusal;
    }
    if (count > 1 && organisers_include(&game->channel, user)) {
        organisers_remove(game, user);
        organisers_add(game, heir);
        return tell(game, heir,
                    db_printf(game->db, "⚙️ <@%s> handed their role as organiser to <@%s>.",
                              user, heir));
    }
    organisers_replace(game, heir);
    const char *role = count > 1 ? "the only organiser" : "the organiser";
    return tell(game, heir,
                to_self ? db_printf(game->db, "⚙️ <@%s> is now %s.", heir, role)
                        : db_printf(game->db, "⚙️ <@%s> made <@%s> %s.", user, heir, role));
}

json_t *organiser_command(const struct interaction *interaction, const struct phrase *words)
{
    if (words->count == 1) {
        return action_run(interaction, NULL, show, NULL);
    }
    const char *verb = phrase_word(words, 1);
    action_body *act = hand_over;
    if (strcmp(verb, "add") == 0) {
        act = add;
    } else if (strcmp(verb, "remove") == 0) {
        act = dismiss;
    }
    size_t first = act == hand_over ? 1 : 2;
    struct named named = {0};
    json_t *refusal = first < words->count ? naming_read(interaction, words, first, &named) : NULL;
    if (refusal != NULL) {
        return refusal;
    }
    return named.end == words->count ? action_run(interaction, NULL, act, named.player)
                                     : command_correct(words, "Name one player.");
}
