#include "server/features/settings/set.h"

#include <stdlib.h>
#include <string.h>

#include "db/golf/zones.h"
#include "server/game/configure.h"
#include "server/game/wording/settings.h"
#include "server/slack/message.h"

struct change_asked {
    enum setting setting;
    const char *value;
    long closable_day; /* whose hole an organiser has agreed to close, or 0 */
};

json_t *set_refusal(struct game_action *action, bool *takes_role)
{
    if (interaction_is_outsider(action->interaction)) {
        return message_of_mrkdwn("Only people in the workspace that added me can change settings.");
    }
    *takes_role = action_may_take_role(action);
    return *takes_role ? NULL : action_refusal(action, "change settings");
}

static json_t *act(struct game_action *action, void *context)
{
    const struct change_asked *order = context;
    struct game *game = action->game;
    bool takes_role = false;
    json_t *refusal = set_refusal(action, &takes_role);
    if (refusal != NULL) {
        return refusal;
    }
    bool is_zone = order->setting == SETTING_TIMEZONE;
    struct settings wanted = configure_chosen(game);
    struct reading reading = settings_read(&wanted, order->setting, order->value,
                                           is_zone ? db_zones(game->db) : (struct zones){0});
    if (reading.outcome != READING_UNDERSTOOD) {
        return settings_refusal(order->setting, &reading, order->value[0] != '\0');
    }
    if (is_zone && order->closable_day != game_today(game) &&
        configure_closes_hole(game, wanted.format.timezone)) {
        return settings_ask_before_closing(game_today(game), wanted.format.timezone);
    }
    json_t *needless = configure_change(game, action->user, order->setting, &wanted, takes_role);
    if (needless == NULL && takes_role) {
        action_take_role(action);
    }
    return needless;
}

static json_t *place_order(const struct interaction *interaction, struct change_asked order)
{
    return action_run(interaction, NULL, act, &order);
}

json_t *set_command(const struct interaction *interaction, const struct phrase *words)
{
    struct change_asked order = {0};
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
    struct change_asked order = {
        .setting = setting_named(phrase_rest(&words, 0)),
        .value = interaction->text,
    };
    return order.setting != SETTING_COUNT ? place_order(interaction, order) : NULL;
}

json_t *set_close_hole_button(const struct interaction *interaction)
{
    char *zone = NULL;
    long day = strtol(interaction->text, &zone, 10);
    return place_order(interaction, (struct change_asked){SETTING_TIMEZONE, zone, day});
}
