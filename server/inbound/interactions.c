#include "server/inbound/interactions.h"

#include <string.h>

#include "server/app/endpoint.h"
#include "server/features/install/installation.h"
#include "server/inbound/feature.h"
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

static struct interaction read_interaction(const json_t *payload)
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

static const struct interaction_route *find_route(const json_t *payload, const char *name)
{
    /* Whatever the command is called in this workspace. */
    static const struct interaction_route COMMAND = {"command", "", command_handle};
    const char *type = type_of(payload);
    if (strcmp(type, COMMAND.type) == 0) {
        return &COMMAND;
    }
    for (const struct feature *const *feature = FEATURES; *feature != NULL; feature++) {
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

static void run_interaction(struct request *request)
{
    struct interaction interaction = read_interaction(request_payload(request));
    interaction.app = request_app(request);
    interaction.now = app_now(interaction.app);
    interaction.deadline_ms = request_deadline(request, SLACK_ANSWER_MS);
    json_t *answer =
        installation_guard(&interaction, find_route(interaction.payload, interaction.name)->handle);
    if (answer != NULL) {
        request_answer_json(request, MHD_HTTP_OK, answer);
    } else {
        slack_acknowledge(request);
    }
}

void interactions_handle(struct request *request, json_t *form)
{
    const char *encoded = json_text_at(form, "payload");
    json_t *payload = encoded != NULL ? json_parse_object(encoded, strlen(encoded), NULL, NULL)
                                      : json_incref(form);
    struct interaction interaction = read_interaction(payload);
    const char *type = type_of(payload);
    if (type == NULL) {
        request_refuse(request, MHD_HTTP_BAD_REQUEST, "the form has no command or JSON payload");
    } else if (find_route(payload, interaction.name) == NULL) {
        slack_acknowledge(request);
    } else if (interaction.key.team == NULL || interaction.user == NULL ||
               (strcmp(type, "command") == 0 && interaction.key.channel == NULL)) {
        request_refuse(request, MHD_HTTP_BAD_REQUEST, "a valid team, channel or user is missing");
    } else {
        request_hand_over(request, request_app(request)->slack_workers, run_interaction,
                          json_incref(payload));
    }
    json_decref(payload);
}
