#include "server/inbound/hearing.h"

#include "core/golf/anonymous.h"
#include "db/golf/departures.h"
#include "db/workspaces/people.h"
#include "server/game/organisers.h"
#include "server/inbound/interaction_run.h"
#include "server/inbound/presence.h"
#include "server/slack/message.h"

struct sitting {
    struct hearing hearing;
    enum lookup presence; /* the channel must hear of a change */
    const char *deed;
    hearing_action *act;
    void *context;
};

enum lookup hearing_is_official(struct hearing *hearing)
{
    if (organisers_include(&hearing->game->channel, hearing->user)) {
        return LOOKUP_YES;
    }
    /* While any look-up is pending, work would only be rolled back. */
    return interaction_run_waits(hearing->interaction->run)
               ? LOOKUP_FAILED
               : lookup_user_is_admin(hearing->interaction);
}

/*
 * An interaction has few calls, so Slack is asked only about the first who is still here. The
 * accounts of later organisers are followed in `people`.
 */
bool hearing_lacks_organiser(struct hearing *hearing)
{
    struct db *db = hearing->game->db;
    const struct channel *channel = &hearing->game->channel;
    bool lacks = !organisers_include(channel, hearing->user);
    bool asked = false;
    for (size_t i = 0; lacks && i < channel->organisers.count; i++) {
        const char *id = channel->organisers.ids[i];
        if (anonymous_is(id) || db_has_departed(db, channel->key, id)) {
            continue;
        }
        struct account account =
            asked ? (struct account){0} : lookup_account(hearing->interaction, id);
        asked = true;
        lacks =
            account.known
                ? account.deactivated
                : db_person_read(db_person_request(db, channel->key.team, id)).profile.deactivated;
    }
    return lacks;
}

bool hearing_may_take_role(struct hearing *hearing)
{
    const struct interaction *interaction = hearing->interaction;
    return !organisers_include(&hearing->game->channel, hearing->user) &&
           !interaction_is_outsider(interaction) &&
           !lookup_account(interaction, hearing->user).outsider &&
           hearing_lacks_organiser(hearing) && !interaction_run_waits(interaction->run);
}

void hearing_take_role(struct hearing *hearing)
{
    struct game *game = hearing->game;
    organisers_replace(game, hearing->user);
    /* They are here, even if no event told of their return. */
    db_departure_end(game->db, game->channel.key, hearing->user, game->now.instant);
}

json_t *hearing_refusal(struct hearing *hearing, const char *deed)
{
    enum lookup official = hearing_is_official(hearing);
    if (official == LOOKUP_YES) {
        return NULL;
    }
    struct id_list organisers = hearing->game->channel.organisers;
    bool sure = official == LOOKUP_NO;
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

static json_t *refuse_without_bot(enum lookup presence)
{
    return message_of_mrkdwn(
        presence == LOOKUP_FAILED
            ? "Slack didn't tell me whether I'm in this channel, so nothing has changed. Please "
              "try again in a moment."
            : "I'm not in this conversation, so nothing has changed. Each channel has its own "
              "game: `/invite` me to one, and try again there.");
}

static json_t *decide(struct db *db, struct sitting *sitting)
{
    struct hearing *hearing = &sitting->hearing;
    const struct interaction *interaction = hearing->interaction;
    if (sitting->presence != LOOKUP_YES ||
        !game_open_or_start(hearing->game, db, interaction->key, interaction->now) ||
        hearing->game->channel.absence != ABSENCE_NONE) {
        return refuse_without_bot(sitting->presence);
    }
    json_t *answer = sitting->deed != NULL ? hearing_refusal(hearing, sitting->deed) : NULL;
    if (answer == NULL) {
        answer = sitting->act(hearing, sitting->context);
        game_save(hearing->game);
    }
    return answer;
}

static json_t *sit(struct db *db, const struct interaction *interaction, void *context)
{
    struct sitting *sitting = context;
    json_t *answer = decide(db, sitting);
    if (interaction_run_waits(interaction->run)) {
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

json_t *hearing_hold(const struct interaction *interaction, const char *deed, hearing_action *act,
                     void *context)
{
    struct game game;
    struct sitting sitting = {
        .hearing = {.game = &game, .interaction = interaction, .user = interaction->user},
        .presence = presence_check(interaction),
        .deed = deed,
        .act = act,
        .context = context,
    };
    return interaction_transact(interaction, sit, &sitting);
}
