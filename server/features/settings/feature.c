#include "server/inbound/feature.h"

#include "server/features/settings/form.h"
#include "server/features/settings/set.h"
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
