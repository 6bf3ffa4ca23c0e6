/* `/wordle organiser` (F1). */
#include <string.h>

#include "db/golf/departures.h"
#include "server/features/league/commands.h"
#include "server/game/game.h"
#include "server/game/organisers.h"
#include "server/inbound/hearing.h"
#include "server/inbound/naming.h"
#include "server/slack/message.h"

static const char DEED[] = "choose the organisers";

static json_t *show(struct hearing *hearing, void *context)
{
    (void)context;
    struct id_list organisers = hearing->game->channel.organisers;
    if (hearing_lacks_organiser(hearing)) {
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
static json_t *check_appointment(struct hearing *hearing, const char *player)
{
    json_t *refusal = hearing_refusal(hearing, DEED);
    if (refusal != NULL || strcmp(player, hearing->user) == 0) {
        return refusal;
    }
    struct account account = lookup_account(hearing->interaction, player);
    if (!account.known) {
        return message_of_mrkdwn("Slack didn't tell me about them, so nothing has changed. Please "
                                 "try again in a moment.");
    }
    if (account.is_bot || account.deactivated || account.outsider) {
        return message_of_mrkdwn("Nothing has changed: an organiser must be a person with an "
                                 "active account in this workspace.");
    }
    return db_has_departed(hearing->game->db, hearing->game->channel.key, player)
               ? message_of_mrkdwn("Nothing has changed: they have left this channel.")
               : NULL;
}

static bool takes_vacant_role(struct hearing *hearing, const char *player)
{
    if (strcmp(player, hearing->user) != 0 || !hearing_may_take_role(hearing)) {
        return false;
    }
    hearing_take_role(hearing);
    tell(hearing->game, player,
         db_printf(hearing->game->db, "⚙️ <@%s> is now the organiser.", player));
    return true;
}

static json_t *add(struct hearing *hearing, void *context)
{
    const char *player = context;
    struct game *game = hearing->game;
    if (organisers_include(&game->channel, player)) {
        return needless(game, player, "an organiser already");
    }
    if (takes_vacant_role(hearing, player)) {
        return NULL;
    }
    json_t *refusal = check_appointment(hearing, player);
    if (refusal != NULL) {
        return refusal;
    }
    organisers_add(game, player);
    return tell(
        game, player,
        db_printf(game->db, "⚙️ <@%s> made <@%s> an organiser.", hearing->user, player));
}

static json_t *dismiss(struct hearing *hearing, void *context)
{
    const char *player = context;
    struct game *game = hearing->game;
    if (!organisers_include(&game->channel, player)) {
        return needless(game, player, "not an organiser");
    }
    json_t *refusal = hearing_refusal(hearing, DEED);
    if (refusal != NULL) {
        return refusal;
    }
    organisers_remove(game, player);
    return tell(game, player,
                db_printf(game->db, "⚙️ <@%s> removed <@%s> as an organiser.%s", hearing->user,
                          player,
                          game->channel.organisers.count == 0
                              ? " There is none now: `/wordle organiser me` takes the role."
                              : ""));
}

/* An organiser hands over their own role. An admin, who has none, hands over everyone's. */
static json_t *hand_over(struct hearing *hearing, void *context)
{
    const char *heir = context;
    struct game *game = hearing->game;
    const char *user = hearing->user;
    bool to_self = strcmp(heir, user) == 0;
    size_t count = game->channel.organisers.count;
    if (organisers_include(&game->channel, heir) && (to_self || count == 1)) {
        return needless(game, heir, count == 1 ? "the organiser already" : "an organiser already");
    }
    if (takes_vacant_role(hearing, heir)) {
        return NULL;
    }
    json_t *refusal = check_appointment(hearing, heir);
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
        return hearing_hold(interaction, NULL, show, NULL);
    }
    const char *verb = phrase_word(words, 1);
    hearing_action *act = hand_over;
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
    return named.end == words->count ? hearing_hold(interaction, NULL, act, named.player)
                                     : command_correct(words, "Name one player.");
}
