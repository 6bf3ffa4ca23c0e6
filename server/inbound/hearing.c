#include "server/inbound/hearing.h"

#include <string.h>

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
    const char *organiser = hearing->game->channel.organiser;
    if (organiser != NULL && strcmp(organiser, hearing->user) == 0) {
        return LOOKUP_YES;
    }
    hearing->must_ask = !hearing->asked;
    return hearing->admin;
}

json_t *hearing_refusal(struct hearing *hearing, const char *deed)
{
    enum lookup official = hearing_is_official(hearing);
    if (official == LOOKUP_YES) {
        return NULL;
    }
    const char *organiser = hearing->game->channel.organiser;
    bool sure = official == LOOKUP_NO;
    struct message message = {0};
    buffer_add(&message.line,
               sure ? "Only workspace admins"
                    : "Slack didn't tell me whether you are a workspace admin, so nothing "
                      "has changed. Please try again in a moment");
    if (organiser != NULL) {
        buffer_printf(&message.line,
                      sure ? " and the organiser, <@%s>," : ", or ask the organiser, <@%s>",
                      organiser);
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
    sitting->hearing.must_ask = false;
    json_t *answer = decide(db, sitting);
    if (sitting->hearing.must_ask) {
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
    json_t *answer = interaction_transact(interaction, sit, &sitting);
    if (answer != NULL || !sitting.hearing.must_ask) {
        return answer;
    }
    sitting.hearing.asked = true;
    sitting.hearing.admin = lookup_user_is_admin(interaction);
    return interaction_transact(interaction, sit, &sitting);
}
