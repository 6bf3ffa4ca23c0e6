/* Modals and Home tabs. */
#include "test/sandbox/methods.h"

#include "test/sandbox/blocks.h"

enum {
    TRIGGER_LIFE_SECONDS = 3,
    MOST_STACKED = 3,
    LARGEST_VIEW_BYTES = 250000
};

static json_t *stack_of(const json_t *team, const char *user)
{
    return field_ensure(json_object_get(team, "modals"), user, json_array);
}

json_t *views_top(const json_t *team, const char *user)
{
    const json_t *stack = stack_of(team, user);
    return json_array_get(stack, json_array_size(stack) - 1);
}

void views_close(struct world *world, const json_t *team, const char *user)
{
    json_t *stack = stack_of(team, user);
    if (json_array_remove(stack, json_array_size(stack) - 1) == 0) {
        field_set_text(world_record(world, "view_closed", team, "", NULL), "to", user);
    }
}

static const char *check_view(struct call *call, const char *type)
{
    const json_t *view = json_object_get(call->args, "view");
    call->detail = blocks_check_view(view, type);
    if (call->detail) {
        return "invalid_arguments";
    }
    return json_dumpb(view, NULL, 0, JSON_COMPACT) > LARGEST_VIEW_BYTES ? "view_too_large" : NULL;
}

/* Puts the call's view in the place of what `view` showed. */
static void show(const struct call *call, json_t *view, const char *user)
{
    json_t *id = json_incref(json_object_get(view, "id"));
    const char *team = field_text(call->team, "id");
    json_object_clear(view);
    json_object_update(view, json_object_get(call->args, "view"));
    json_object_update_new(view, json_pack("{so so ss ss ss}", "id",
                                           id ? id : world_new_id(call->world, "V"), "hash",
                                           world_new_id(call->world, "H"), "team_id", team,
                                           "app_installed_team_id", team, "app_id", APP_ID));
    json_t *entry = world_record(call->world, "view", call->team, "", NULL);
    field_set_text(entry, "to", user);
    json_object_set_new(entry, "view", json_copy(view));
    json_object_set(call->result, "view", view);
    world_add_surface(call->world, field_text(view, "type"), call->team, NULL, user, view);
}

static void push(const struct call *call, const char *user)
{
    json_t *view = json_object();
    json_array_append_new(stack_of(call->team, user), view);
    show(call, view, user);
}

const char *views_open(struct call *call)
{
    json_t *trigger = world_ticket(call->world, "trigger", field_text(call->args, "trigger_id"));
    if (!field_is(trigger, "team", field_text(call->team, "id"))) {
        return "invalid_trigger_id";
    }
    if (field_flag(trigger, "used")) {
        return "exchanged_trigger_id";
    }
    if (world_ticket_expired(trigger, TRIGGER_LIFE_SECONDS)) {
        return "expired_trigger_id";
    }
    const char *error = check_view(call, "modal");
    if (!error) {
        json_object_set_new(trigger, "used", json_true());
        json_array_clear(stack_of(call->team, field_text(trigger, "user")));
        push(call, field_text(trigger, "user"));
    }
    return error;
}

static const char *replace(struct call *call, json_t *view, const char *type, const char *user)
{
    if (field_has(call->args, "hash") && !field_is(view, "hash", field_text(call->args, "hash"))) {
        return "hash_conflict";
    }
    const char *error = check_view(call, type);
    if (!error) {
        show(call, view, user);
    }
    return error;
}

const char *views_update(struct call *call)
{
    json_t *modals = json_object_get(call->team, "modals");
    for (void *at = json_object_iter(modals); at; at = json_object_iter_next(modals, at)) {
        const json_t *stack = json_object_iter_value(at);
        for (size_t i = 0; i < json_array_size(stack); i++) {
            json_t *view = json_array_get(stack, i);
            if (field_is(view, "id", field_text(call->args, "view_id"))) {
                return replace(call, view, "modal", json_object_iter_key(at));
            }
        }
    }
    return "not_found";
}

const char *views_publish(struct call *call)
{
    const char *user = field_text(call->args, "user_id");
    json_t *homes = json_object_get(call->team, "homes");
    if (!world_user(call->team, user)) {
        call->detail = "user_id names nobody in this workspace";
        return "invalid_arguments";
    }
    return replace(call, field_ensure(homes, user, json_object), "home", user);
}

static const char *show_errors(struct call *call, const json_t *view, const char *user)
{
    json_t *errors = json_object_get(call->args, "errors");
    const json_t *blocks = json_object_get(view, "blocks");
    size_t placed = 0;
    for (size_t i = 0; i < json_array_size(blocks); i++) {
        const json_t *block = json_array_get(blocks, i);
        placed +=
            field_is(block, "type", "input") && field_has(errors, field_text(block, "block_id"));
    }
    if (placed == 0 || placed != json_object_size(errors)) {
        call->detail = "errors must be keyed by the block_id of an input";
        return "invalid_arguments";
    }
    json_t *entry = world_record(call->world, "view_errors", call->team, "", NULL);
    field_set_text(entry, "to", user);
    json_object_set(entry, "errors", errors);
    return NULL;
}

const char *views_answer(struct call *call, const char *user)
{
    json_t *view = views_top(call->team, user);
    if (!view) {
        return NULL; /* another submission of the same modal closed it */
    }
    if (field_is(call->args, "response_action", "errors")) {
        return show_errors(call, view, user);
    }
    if (field_is(call->args, "response_action", "update")) {
        return replace(call, view, "modal", user);
    }
    if (field_is(call->args, "response_action", "push")) {
        bool full = json_array_size(stack_of(call->team, user)) >= MOST_STACKED;
        const char *error = full ? "push_limit_reached" : check_view(call, "modal");
        if (!error) {
            push(call, user);
        }
        return error;
    }
    bool clears = field_is(call->args, "response_action", "clear");
    if (!clears && json_object_size(call->args) > 0) {
        return "invalid_response_action";
    }
    do {
        views_close(call->world, call->team, user);
    } while (clears && views_top(call->team, user));
    return NULL;
}
