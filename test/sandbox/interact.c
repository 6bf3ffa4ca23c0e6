/* Control actions: slash commands, buttons and modals. */
#include "test/sandbox/control.h"
#include "test/sandbox/events.h"
#include "test/sandbox/files.h"
#include "test/sandbox/messages.h"
#include "test/sandbox/methods.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

static json_t *new_ticket(const struct action *action, const json_t *channel)
{
    return json_pack("{ss ss ss}", "team", field_text(action->team, "id"), "user",
                     field_text(action->user, "id"), "channel", field_text(channel, "id"));
}

static const char *new_trigger(const struct action *action)
{
    return world_issue(action->world, "trigger", new_ticket(action, NULL));
}

/* Takes `fields`. The result has the `form`, for a test that wants to send it itself. Returns
 * whether the server answered 200. */
static bool send_form(struct action *action, json_t *fields)
{
    char *form = form_encode(fields);
    json_decref(fields);
    field_set_text(action->result, "form", form);
    if (strcmp(field_text_or(action->args, "delivery", "now"), "now") == 0) {
        json_object_update_new(action->result,
                               events_send_form(action->world, form, control_replica(action)));
    }
    free(form);
    return field_number(action->result, "status", 0) == 200;
}

/* Takes `payload`, and adds what all interactions carry. */
static bool send_payload(struct action *action, const char *type, json_t *payload)
{
    json_object_update_new(payload,
                           json_pack("{ss ss ss s{ss ss} s{ss ss ss}}", "type", type, "api_app_id",
                                     APP_ID, "trigger_id", new_trigger(action), "team", "id",
                                     field_text(action->team, "id"), "domain", "sandbox", "user",
                                     "id", field_text(action->user, "id"), "username",
                                     field_text(action->user, "name"), "team_id",
                                     field_text(action->user, "team_id")));
    char *json = json_dumps(payload, JSON_COMPACT);
    json_t *fields = json_pack("{ss}", "payload", json);
    free(json);
    json_decref(payload);
    return send_form(action, fields);
}

/* The server's answer as the arguments of a call. End it with finish_answer. */
static struct call begin_answer(const struct action *action)
{
    const char *body = field_text(action->result, "body");
    json_t *args = *body ? json_loads(body, 0, NULL) : json_object();
    return (struct call){.world = action->world,
                         .team = action->team,
                         .args = args ? args : json_pack("{ss}", "text", body),
                         .result = json_object()};
}

static const char *finish_answer(const struct action *action, struct call *call, const char *error)
{
    if (error) {
        json_object_set_new(action->result, "error",
                            json_sprintf("Slack would refuse the server's answer: %s (%s)", error,
                                         call->detail ? call->detail : "no details"));
    }
    json_decref(call->args);
    json_decref(call->result);
    return field_text_or(action->result, "error", NULL);
}

const char *interact_command(struct action *action)
{
    if (!text_lists(field_text(action->team, "scopes"), "commands")) {
        return "the app lacks the commands scope";
    }
    json_t *ticket = new_ticket(action, action->channel);
    const char *id = world_issue(action->world, "response", ticket);
    json_t *fields = json_pack(
        "{ss ss ss ss ss ss ss ss ss ss ss so}", "command",
        field_text_or(action->args, "command", "/wordle"), "text", field_text(action->args, "text"),
        "team_id", field_text(action->team, "id"), "team_domain", "sandbox", "channel_id",
        field_text(action->channel, "id"), "channel_name", field_text(action->channel, "name"),
        "user_id", field_text(action->user, "id"), "user_name", field_text(action->user, "name"),
        "api_app_id", APP_ID, "is_enterprise_install", "false", "trigger_id", new_trigger(action),
        "response_url", json_sprintf("%s/commands/%s", action->world->origin, id));
    if (!send_form(action, fields) || !field_has(action->result, "body")) {
        return NULL;
    }
    struct call call = begin_answer(action);
    return finish_answer(action, &call, posts_answer(&call, ticket));
}

static bool has_label(const json_t *element, const char *label)
{
    return strcasecmp(field_text(json_object_get(element, "text"), "text"), label) == 0;
}

static json_t *find_option(const json_t *select, const char *label)
{
    const json_t *options = json_object_get(select, "options");
    for (size_t i = 0; i < json_array_size(options); i++) {
        json_t *option = json_array_get(options, i);
        if (has_label(option, label) || field_is(option, "value", label)) {
            return option;
        }
    }
    return NULL;
}

/* The entry of a payload's `actions` that using `element` makes, if `label` names it. */
static json_t *use_element(const json_t *block, const json_t *element, const char *label)
{
    json_t *option = find_option(element, label);
    bool named = has_label(element, label) || field_is(element, "action_id", label);
    if (!option && !(named && field_is(element, "type", "button"))) {
        return NULL;
    }
    json_t *used = json_pack("{ss ss ss sO*}", "type", field_text(element, "type"), "action_id",
                             field_text_or(element, "action_id", "auto"), "block_id",
                             field_text_or(block, "block_id", "auto"), "selected_option", option);
    field_copy(used, element, "text");
    field_copy(used, element, "value");
    return used;
}

static json_t *use_blocks(const json_t *blocks, const char *label)
{
    json_t *used = NULL;
    for (size_t i = 0; !used && i < json_array_size(blocks); i++) {
        const json_t *block = json_array_get(blocks, i);
        const json_t *elements = json_object_get(block, "elements");
        used = use_element(block, json_object_get(block, "accessory"), label);
        for (size_t j = 0; !used && j < json_array_size(elements); j++) {
            used = use_element(block, json_array_get(elements, j), label);
        }
    }
    return used;
}

static bool in_reach(const struct action *action, const json_t *surface)
{
    const char *user = field_text(action->user, "id");
    const json_t *content = json_object_get(surface, "content");
    const json_t *channel = json_object_get(surface, "channel");
    const char *wanted = field_text(action->args, "channel");
    if (!field_is(surface, "team", field_text(action->team, "id")) ||
        (field_has(surface, "user") && !field_is(surface, "user", user))) {
        return false;
    }
    if (field_has(action->args, "ts")) {
        return field_is(content, "ts", field_text(action->args, "ts"));
    }
    if (field_is(surface, "type", "modal")) {
        return views_top(action->team, user) == content;
    }
    return !channel || !*wanted || field_flag(channel, "is_im") || field_is(channel, "id", wanted);
}

static json_t *input_state(const json_t *element, const char *value)
{
    const char *type = field_text(element, "type");
    if (strcmp(type, "static_select") == 0) {
        return json_pack("{ss sO?}", "type", type, "selected_option",
                         value ? find_option(element, value) : NULL);
    }
    return json_pack("{ss ss?}", "type", type,
                     strcmp(type, "users_select") == 0 ? "selected_user" : "value", value);
}

/* `values` is a list in the inputs' order, or an object by their labels. */
static const char *value_of(const json_t *block, const json_t *values, size_t index)
{
    const json_t *element = json_object_get(block, "element");
    const char *label = field_text(json_object_get(block, "label"), "text");
    const json_t *given =
        json_is_array(values) ? json_array_get(values, index) : json_object_get(values, label);
    return given ? json_string_value(given)
                 : field_text_or(json_object_get(element, "initial_option"), "value",
                                 field_text(element, "initial_value"));
}

static bool is_acceptable(const json_t *block, const char *value)
{
    const json_t *element = json_object_get(block, "element");
    int64_t length = value ? (int64_t)text_characters(value) : 0;
    if (length == 0) {
        return field_flag(block, "optional");
    }
    return field_is(element, "type", "static_select")
               ? find_option(element, value) != NULL
               : length >= field_number(element, "min_length", 0) &&
                     length <= field_number(element, "max_length", length);
}

/* A view's `state`. NULL if it is to be `submitted` and Slack's own client would refuse that. */
static json_t *fill_inputs(const struct action *action, const json_t *view, bool submitted)
{
    const json_t *values = json_object_get(action->args, "values");
    const json_t *file = json_object_get(action->args, "file");
    json_t *filled = json_object();
    const json_t *blocks = json_object_get(view, "blocks");
    size_t next = 0;
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        const json_t *block = json_array_get(blocks, i);
        const json_t *element = json_object_get(block, "element");
        if (!element) {
            continue;
        }
        if (file && field_is(element, "type", "file_input")) {
            json_object_set_new(filled, field_text(block, "block_id"),
                                json_pack("{s{ss so}}", field_text(element, "action_id"), "type",
                                          "file_input", "files",
                                          files_keep(action->world, action->team, file)));
            continue;
        }
        const char *value = value_of(block, values, next++);
        if (submitted && !is_acceptable(block, value)) {
            json_decref(filled);
            return NULL;
        }
        json_object_set_new(filled, field_text_or(block, "block_id", "auto"),
                            json_pack("{so}", field_text_or(element, "action_id", "auto"),
                                      input_state(element, value && *value ? value : NULL)));
    }
    return json_pack("{so}", "values", filled);
}

static json_t *describe_surface(const struct action *action, const json_t *surface)
{
    json_t *content = json_object_get(surface, "content");
    const json_t *channel = json_object_get(surface, "channel");
    if (!channel) {
        json_t *view = json_copy(content);
        json_object_set_new(view, "state", fill_inputs(action, view, false));
        return json_pack("{so s{ss ss}}", "view", view, "container", "type", "view", "view_id",
                         field_text(content, "id"));
    }
    bool ephemeral = field_is(surface, "type", "ephemeral");
    json_t *ticket = new_ticket(action, channel);
    json_object_set(ticket, "original", content);
    const char *id = world_issue(action->world, "response", ticket);
    /* Slack does not keep an ephemeral message, so it cannot send it back. */
    return json_pack("{s{ss ss} sO* so s{ss ss ss sb}}", "channel", "id", field_text(channel, "id"),
                     "name", field_text(channel, "name"), "message", ephemeral ? NULL : content,
                     "response_url", json_sprintf("%s/actions/%s", action->world->origin, id),
                     "container", "type", "message", "message_ts", field_text(content, "ts"),
                     "channel_id", field_text(channel, "id"), "is_ephemeral", ephemeral);
}

const char *interact_press(struct action *action)
{
    const json_t *surfaces = action->world->surfaces;
    const char *label = field_text(action->args, "label");
    for (size_t i = json_array_size(surfaces); *label && i-- > 0;) {
        const json_t *surface = json_array_get(surfaces, i);
        const json_t *blocks = json_object_get(json_object_get(surface, "content"), "blocks");
        json_t *used = in_reach(action, surface) ? use_blocks(blocks, label) : NULL;
        if (used) {
            json_t *payload = describe_surface(action, surface);
            json_object_set_new(used, "action_ts", messages_next_ts(action->world, NULL));
            json_object_update(used, json_object_get(action->args, "override"));
            json_object_set_new(payload, "actions", json_pack("[o]", used));
            send_payload(action, "block_actions", payload);
            return NULL;
        }
    }
    return "there is no such button";
}

const char *interact_submit(struct action *action)
{
    const char *user = field_text(action->user, "id");
    json_t *view = views_top(action->team, user);
    if (!json_object_get(view, "submit")) {
        return "there is no open modal to submit";
    }
    json_t *state = fill_inputs(action, view, true);
    if (!state) {
        return "an input is empty, too short, too long or not on its menu";
    }
    json_t *submitted = json_copy(view);
    json_object_set_new(submitted, "state", state);
    json_object_update(submitted, json_object_get(action->args, "override"));
    if (!send_payload(action, "view_submission", json_pack("{so}", "view", submitted))) {
        return NULL;
    }
    struct call call = begin_answer(action);
    return finish_answer(action, &call, views_answer(&call, user));
}

const char *interact_close(struct action *action)
{
    const char *user = field_text(action->user, "id");
    json_t *view = json_incref(views_top(action->team, user));
    if (!view) {
        return "there is no open modal";
    }
    views_close(action->world, action->team, user);
    if (field_flag(view, "notify_on_close")) {
        send_payload(action, "view_closed", json_pack("{sO}", "view", view));
    }
    json_decref(view);
    return NULL;
}
