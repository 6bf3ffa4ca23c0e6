#include "server/inbound/game_action.h"

#include "core/golf/anonymous.h"
#include "db/golf/departures.h"
#include "db/workspaces/people.h"
#include "server/game/organisers.h"
#include "server/inbound/presence.h"
#include "server/slack/fields.h"
#include "server/slack/message.h"

struct action_work {
    struct game_action action;
    enum lookup presence; /* the channel must hear of a change */
    const char *deed;
    action_body *act;
    void *context;
};

enum lookup action_is_by_organiser(struct game_action *action)
{
    if (organisers_include(&action->game->channel, action->user)) {
        return LOOKUP_YES;
    }
    /* While any look-up is pending, work would only be rolled back. */
    if (interaction_waits(action->interaction)) {
        return LOOKUP_FAILED;
    }
    struct account account = lookup_account(action->interaction, action->user);
    if (!account.known) {
        return LOOKUP_FAILED;
    }
    return account.is_admin ? LOOKUP_YES : LOOKUP_NO;
}

/*
 * An interaction has few calls, so Slack is asked only about the first who is still here. The
 * accounts of later organisers are followed in `people`.
 */
bool action_lacks_organiser(struct game_action *action)
{
    struct db *db = action->game->db;
    const struct channel *channel = &action->game->channel;
    bool lacks = !organisers_include(channel, action->user);
    bool asked = false;
    for (size_t i = 0; lacks && i < channel->organisers.count; i++) {
        const char *id = channel->organisers.ids[i];
        if (anonymous_is(id) || db_has_departed(db, channel->key, id)) {
            continue;
        }
        struct account account =
            asked ? (struct account){0} : lookup_account(action->interaction, id);
        asked = true;
        lacks =
            account.known
                ? account.deactivated
                : db_person_read(db_person_request(db, channel->key.team, id)).profile.deactivated;
    }
    return lacks;
}

bool action_may_take_role(struct game_action *action)
{
    const struct interaction *interaction = action->interaction;
    return !organisers_include(&action->game->channel, action->user) &&
           !interaction_is_outsider(interaction) &&
           !lookup_account(interaction, action->user).outsider && action_lacks_organiser(action) &&
           !interaction_waits(interaction);
}

void action_take_role(struct game_action *action)
{
    struct game *game = action->game;
    organisers_replace(game, action->user);
    /* They are here, even if no event told of their return. */
    db_departure_end(game->db, game->channel.key, action->user, game->now.instant);
}

json_t *action_refusal(struct game_action *action, const char *deed)
{
    enum lookup entitled = action_is_by_organiser(action);
    if (entitled == LOOKUP_YES) {
        return NULL;
    }
    struct id_list organisers = action->game->channel.organisers;
    bool sure = entitled == LOOKUP_NO;
    struct message message = {0};
    buffer_add(&message.line,
               sure ? "Only workspace admins"
                    : "Slack didn't tell me whether you are a workspace admin, so nothing "
                      "has changed. Please try again in a moment");
    if (organisers.count > 0) {
        buffer_printf(&message.line, "%s the organiser%s, ", sure ? " and" : ", or ask",
                      organisers.count > 1 ? "s" : "");
        organisers_mention(&message.line, organisers, "and");
        buffer_add(&message.line, sure ? "," : "");
    }
    if (sure) {
        buffer_printf(&message.line, " can %s", deed);
    }
    buffer_add(&message.line, ".");
    return message_finish(&message);
}

static json_t *refuse_without_bot(const char *channel, enum lookup presence)
{
    if (channel != NULL && slack_is_direct(channel)) {
        return message_of_mrkdwn("Nothing has changed. Each channel has its own game, so type that "
                                 "in the channel where you play.");
    }
    return message_of_mrkdwn(
        presence == LOOKUP_FAILED
            ? "Slack didn't tell me whether I'm in this channel, so nothing has changed. Please "
              "try again in a moment."
            : "I'm not in this conversation, so nothing has changed. Each channel has its own "
              "game: `/invite` me to one, and try again there.");
}

static json_t *decide(struct db *db, struct action_work *work)
{
    struct game_action *action = &work->action;
    const struct interaction *interaction = action->interaction;
    if (work->presence != LOOKUP_YES ||
        !game_open_or_start(action->game, db, interaction->key, interaction->now) ||
        action->game->channel.absence != ABSENCE_NONE) {
        return refuse_without_bot(interaction->key.channel, work->presence);
    }
    json_t *answer = work->deed != NULL ? action_refusal(action, work->deed) : NULL;
    if (answer == NULL) {
        answer = work->act(action, work->context);
        game_save(action->game);
    }
    return answer;
}

static json_t *run_in_transaction(struct db *db, const struct interaction *interaction,
                                  void *context)
{
    struct action_work *work = context;
    json_t *answer = decide(db, work);
    if (interaction_waits(interaction)) {
        json_decref(answer);
        db_roll_back(db);
        return NULL;
    }
    if (!json_text_is(interaction->payload, "type", "block_actions")) {
        return answer;
    }
    bool private = json_true_at(json_object_get(interaction->payload, "container"), "is_ephemeral");
    if (answer != NULL) {
        interaction_respond(db, interaction, answer, private);
    } else if (private) {
        interaction_dismiss(db, interaction);
    }
    return NULL;
}

json_t *action_run(const struct interaction *interaction, const char *deed, action_body *act,
                   void *context)
{
    struct game game;
    struct action_work work = {
        .action = {.game = &game, .interaction = interaction, .user = interaction->user},
        .presence = presence_check(interaction),
        .deed = deed,
        .act = act,
        .context = context,
    };
    return interaction_transact(interaction, run_in_transaction, &work);
}
