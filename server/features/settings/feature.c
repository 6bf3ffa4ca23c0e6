/* `/wordle settings`, and `/wordle set` with the buttons that do the same. */
#include "server/inbound/feature.h"

#include <stdlib.h>
#include <string.h>

#include "db/golf/zones.h"
#include "server/features/settings/form.h"
#include "server/features/settings/setup.h"
#include "server/game/configure.h"
#include "server/game/wording/settings.h"
#include "server/inbound/show.h"

static const char SHOW_ACTION[] = "settings:show";

static bool list_settings(struct message *message, const struct question *question)
{
    struct settings in_force = configure_in_force(question->game);
    struct settings chosen = configure_chosen(question->game);
    settings_add_overview(message, &in_force, &chosen, question->game->now.instant);
    return true;
}

static const struct showable SETTINGS = {
    .command = "settings",
    .action = SHOW_ACTION,
    .answer = list_settings,
};

static json_t *settings_command(const struct interaction *interaction, const struct phrase *words)
{
    const char *value = NULL;
    enum setting setting = setting_find(words, 1, &value);
    if (setting != SETTING_COUNT && value[0] != '\0') {
        return settings_use_set(setting);
    }
    return show_privately(interaction, &SETTINGS, NULL);
}

static json_t *show_button(const struct interaction *interaction)
{
    return show_to_channel(interaction, &SETTINGS);
}

struct change_asked {
    enum setting setting;
    const char *value;
    long closable_day; /* whose hole an organiser has agreed to close, or 0 */
};

static json_t *act_set(struct game_action *action, void *context)
{
    const struct change_asked *order = context;
    struct game *game = action->game;
    bool takes_role = false;
    json_t *refusal = setup_refusal(action, &takes_role);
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

static json_t *set_command(const struct interaction *interaction, const struct phrase *words)
{
    struct change_asked order = {0};
    order.setting = setting_find(words, 1, &order.value);
    if (order.setting == SETTING_COUNT) {
        return settings_unknown_name(setting_nearest(phrase_word(words, 1)), words->count > 1);
    }
    return action_run(interaction, NULL, act_set, &order);
}

static json_t *set_button(const struct interaction *interaction)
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
    return order.setting != SETTING_COUNT ? action_run(interaction, NULL, act_set, &order) : NULL;
}

static json_t *set_close_hole_button(const struct interaction *interaction)
{
    char *zone = NULL;
    long day = strtol(interaction->text, &zone, 10);
    return action_run(interaction, NULL, act_set,
                      &(struct change_asked){SETTING_TIMEZONE, zone, day});
}

static void add_names(struct buffer *text)
{
    for (enum setting each = 0; each < SETTING_COUNT; each++) {
        const char *before = each == SETTING_COUNT - 1 ? " or" : ",";
        buffer_printf(text, "%s %s", each > 0 ? before : "", setting_name(each));
    }
}

static const struct command COMMANDS[] = {
    {.name = "settings",
     .summary = "this channel's settings",
     .only_looks = true,
     .run = settings_command},
    {.name = "setup",
     .summary = "Choose all the settings in one form",
     .topic = HELP_ORGANISERS,
     .run = setup_command},
    {
        .name = "set",
        .arguments = "NAME VALUE",
        .summary = "change",
        .end_summary = add_names,
        .topic = HELP_ORGANISERS,
        .run = set_command,
    },
    {0},
};

static const struct interaction_route INTERACTIONS[] = {
    {"block_actions", SETTING_ACTION_PREFIX, set_button},
    {"block_actions", CLOSE_HOLE_ACTION, set_close_hole_button},
    {"block_actions", SHOW_ACTION, show_button},
    {"block_actions", SETUP_OPEN_ACTION, setup_open_button},
    {"block_actions", FORM_RECIPE_ACTION, setup_recipe_button},
    {"view_submission", FORM_CALLBACK, setup_save},
    {0},
};

const struct feature SETTINGS_FEATURE = {
    .commands = COMMANDS,
    .interactions = INTERACTIONS,
    .add_to_home = setup_add_to_home,
};
