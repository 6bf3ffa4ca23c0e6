#include "server/settings/set.h"

#include <string.h>

#include "server/game/configure.h"
#include "server/game/membership.h"
#include "server/messages/blocks.h"
#include "server/messages/setting_button.h"
#include "server/messages/settings.h"
#include "server/settings/zones.h"
#include "server/slack/lookup.h"

struct order {
    enum setting setting;
    const char *value;
    bool by_button;

    /* The channel must hear of a change. Where we do not know that it can, Slack is asked. */
    bool in_doubt;
    bool asked;
    enum lookup membership;
};

static json_t *refuse_without_bot(enum lookup membership)
{
    return message_of_mrkdwn(
        membership == LOOKUP_NO
            ? "I'm not in this conversation, so nothing has changed. Each channel has its own "
              "settings: `/invite` me to one, and set them there."
            : "Slack didn't tell me whether I'm in this channel, so nothing has changed. Please "
              "try again in a moment.");
}

static bool open_game(struct game *game, struct db *db, const struct interaction *interaction,
                      const struct order *order)
{
    if (!order->asked) {
        return game_open(game, db, interaction->key, interaction->now) &&
               game->channel.absence == ABSENCE_NONE;
    }
    if (!game_open_or_start(game, db, interaction->key, interaction->now)) {
        return false;
    }
    if (game->channel.absence != ABSENCE_NONE) {
        membership_set(game, ABSENCE_NONE, interaction->now);
    }
    return true;
}

/* NULL if it is in doubt whether the bot is in the channel. */
static json_t *carry_out(struct db *db, const struct interaction *interaction,
                         const struct order *order)
{
    if (order->asked && order->membership != LOOKUP_YES) {
        return refuse_without_bot(order->membership);
    }
    struct zones zones = order->setting == SETTING_TIMEZONE ? zones_known(db) : (struct zones){0};
    struct game game;
    if (!open_game(&game, db, interaction, order)) {
        return NULL;
    }
    struct settings wanted = configure_chosen(&game);
    struct reading reading = settings_read(&wanted, order->setting, order->value, zones);
    json_t *answer = reading.outcome == READING_UNDERSTOOD
                         ? configure_change(&game, interaction->user, order->setting, &wanted)
                         : settings_refusal(order->setting, &reading, order->value[0] != '\0');
    game_save(&game);
    return answer;
}

static json_t *attempt(struct db *db, const struct interaction *interaction, void *context)
{
    struct order *order = context;
    json_t *answer = carry_out(db, interaction, order);
    order->in_doubt = answer == NULL && !db_failed(db);
    if (answer == NULL || !order->by_button) {
        return answer;
    }
    const json_t *container = json_object_get(interaction->payload, "container");
    interaction_respond(db, interaction, answer, json_true_at(container, "is_ephemeral"));
    return NULL;
}

static json_t *place_order(const struct interaction *interaction, struct order order)
{
    json_t *answer = interaction_transact(interaction, attempt, &order);
    if (answer != NULL || !order.in_doubt) {
        return answer;
    }
    order.asked = true;
    order.membership = lookup_bot_is_member(interaction);
    return interaction_transact(interaction, attempt, &order);
}

json_t *set_command(const struct interaction *interaction, const struct phrase *words)
{
    struct order order = {0};
    order.setting = setting_find(words, 1, &order.value);
    if (order.setting == SETTING_COUNT) {
        return settings_unknown_name(setting_nearest(phrase_word(words, 1)), words->count > 1);
    }
    return place_order(interaction, order);
}

json_t *set_button(const struct interaction *interaction)
{
    const char *name = interaction->name + strlen(SETTING_ACTION_PREFIX);
    struct phrase words;
    if (interaction->key.channel == NULL || !phrase_split(&words, name, strcspn(name, ":"))) {
        return NULL;
    }
    struct order order = {
        .setting = setting_named(phrase_rest(&words, 0)),
        .value = interaction->text,
        .by_button = true,
    };
    return order.setting != SETTING_COUNT ? place_order(interaction, order) : NULL;
}
