#include "server/inbound/interactions.h"

#include <string.h>

#include "server/inbound/feature.h"
#include "server/inbound/interaction_run.h"
#include "server/slack/fields.h"

static const char *type_of(const json_t *payload)
{
    return json_text_at(payload, "command") != NULL ? "command" : json_text_at(payload, "type");
}

static const char *id_of(const json_t *payload, const char *member)
{
    return slack_id_at(json_object_get(payload, member), "id");
}

static const char *or_empty(const char *text)
{
    return text != NULL ? text : "";
}

struct interaction interactions_read(const json_t *payload)
{
    struct interaction interaction = {
        .trigger_id = json_text_at(payload, "trigger_id"),
        .response_url = json_text_at(payload, "response_url"),
        .payload = payload,
    };
    if (json_text_at(payload, "command") != NULL) {
        interaction.key.team = slack_id_at(payload, "team_id");
        interaction.key.channel = slack_id_at(payload, "channel_id");
        interaction.user = slack_id_at(payload, "user_id");
        interaction.name = json_text_at(payload, "command");
        interaction.text = or_empty(json_text_at(payload, "text"));
        return interaction;
    }
    const json_t *view = json_object_get(payload, "view");
    const json_t *action = json_array_get(json_object_get(payload, "actions"), 0);
    const char *installed_team = slack_id_at(view, "app_installed_team_id");
    interaction.key.team = installed_team != NULL ? installed_team : id_of(payload, "team");
    interaction.key.channel = id_of(payload, "channel");
    interaction.user = id_of(payload, "user");
    interaction.name = or_empty(action != NULL ? json_text_at(action, "action_id")
                                               : json_text_at(view, "callback_id"));
    interaction.text = or_empty(action != NULL ? json_text_at(action, "value")
                                               : json_text_at(view, "private_metadata"));
    return interaction;
}

static const struct interaction_route *find_route(const char *type, const char *name)
{
    /* Whatever the command is called in this workspace. */
    static const struct interaction_route COMMAND = {"command", "", command_handle};
    if (strcmp(type, COMMAND.type) == 0) {
        return &COMMAND;
    }
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        for (const struct interaction_route *route = (*feature)->interactions;
             route != NULL && route->type != NULL; route++) {
            if (strcmp(route->type, type) == 0 &&
                strncmp(route->prefix, name, strlen(route->prefix)) == 0) {
                return route;
            }
        }
    }
    return NULL;
}

void interactions_take(const struct arrival *arrival)
{
    const char *type = type_of(arrival->payload);
    if (type == NULL) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED, "the form has no command or JSON payload");
        return;
    }
    struct interaction interaction = interactions_read(arrival->payload);
    const struct interaction_route *route = find_route(type, interaction.name);
    if (route == NULL) {
        arrival_accept(arrival, NULL);
    } else if (interaction.key.team == NULL || interaction.user == NULL ||
               (strcmp(type, "command") == 0 && interaction.key.channel == NULL)) {
        arrival_refuse(arrival, ARRIVAL_MALFORMED, "a valid team, channel or user is missing");
    } else {
        struct arrival kept = *arrival;
        kept.payload = json_deep_copy(arrival->payload);
        interaction = interactions_read(kept.payload);
        interaction_run_start(&kept, &interaction, route->handle);
    }
}
