#include "server/features/settings/set.h"

#include <string.h>

#include "server/game/configure.h"
#include "server/game/wording/setting_button.h"
#include "server/game/wording/settings.h"
#include "server/game/zones.h"
#include "server/inbound/presence.h"
#include "server/slack/message.h"

struct order {
    enum setting setting;
    const char *value;
    bool by_button;
    enum lookup presence; /* the channel must hear of a change */
};

static json_t *refuse_without_bot(enum lookup presence)
{
    return message_of_mrkdwn(
        presence == LOOKUP_NO
            ? "I'm not in this conversation, so nothing has changed. Each channel has its own "
              "settings: `/invite` me to one, and set them there."
            : "Slack didn't tell me whether I'm in this channel, so nothing has changed. Please "
              "try again in a moment.");
}

static json_t *carry_out(struct db *db, const struct interaction *interaction,
                         const struct order *order)
{
    if (order->presence != LOOKUP_YES) {
        return refuse_without_bot(order->presence);
    }
    struct zones zones = order->setting == SETTING_TIMEZONE ? zones_known(db) : (struct zones){0};
    struct game game;
    if (!game_open_or_start(&game, db, interaction->key, interaction->now) ||
        game.channel.absence != ABSENCE_NONE) {
        return refuse_without_bot(LOOKUP_NO);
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
    const struct order *order = context;
    json_t *answer = carry_out(db, interaction, order);
    if (!order->by_button) {
        return answer;
    }
    const json_t *container = json_object_get(interaction->payload, "container");
    interaction_respond(db, interaction, answer, json_true_at(container, "is_ephemeral"));
    return NULL;
}

static json_t *place_order(const struct interaction *interaction, struct order order)
{
    order.presence = presence_check(interaction);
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
