#include "test/sandbox/control.h"

#include "test/sandbox/client.h"
#include "test/sandbox/events.h"
#include "test/sandbox/faults.h"
#include "test/sandbox/methods.h"
#include "test/sandbox/sockets.h"

#include <stdlib.h>
#include <string.h>

enum {
    SETTLE_SECONDS = 20,
    SETTLE_FIRST_MILLISECONDS = 2,
    SETTLE_LONGEST_MILLISECONDS = 25
};

#define FURTHEST_SECOND INT64_C(9999999999)

int64_t control_replica(const struct action *action)
{
    return field_number(action->args, "replica", ANY_REPLICA);
}

void control_emit(struct action *action, json_t *event)
{
    bool unheard = field_is(event, "type", "message") && !field_flag(action->channel, "is_member");
    if (unheard || !field_flag(action->team, "installed")) {
        json_decref(event);
        return;
    }
    int64_t number = events_add(action->world, action->team, event);
    json_object_set_new(action->result, "event", json_integer(number));
    if (strcmp(field_text_or(action->args, "delivery", "now"), "now") == 0) {
        json_object_update_new(action->result,
                               events_deliver(action->world, number, control_replica(action)));
    }
}

static const char *deliver(struct action *action)
{
    int64_t number = field_number(action->args, "event", 0);
    if (number < 1 || (size_t)number > json_array_size(action->world->events)) {
        return "there is no such event";
    }
    json_object_update_new(action->result,
                           events_deliver(action->world, number, control_replica(action)));
    return NULL;
}

static const char *emit(struct action *action)
{
    json_t *event = json_object_get(action->args, "event");
    if (!json_is_object(event)) {
        return "event must be an object";
    }
    control_emit(action, json_incref(event));
    return NULL;
}

static const char *configure(struct action *action)
{
    struct world *world = action->world;
    json_t *servers = json_object_get(action->args, "servers");
    for (size_t i = 0; i < json_array_size(servers); i++) {
        const char *url = json_string_value(json_array_get(servers, i));
        if (!url || !client_is_loopback(url)) {
            return "a server must be an http:// URL on loopback";
        }
    }
    if (servers) {
        json_array_clear(world->servers);
        json_array_extend(world->servers, servers);
    }
    if (field_has(action->args, "socket_url")) {
        free(world->socket_url);
        world->socket_url = text_format("%s", field_text(action->args, "socket_url"));
    }
    world->page_cap = field_number(action->args, "page_cap", world->page_cap);
    if (json_object_get(action->args, "hide_reply_counts")) {
        world->hide_reply_counts = field_flag(action->args, "hide_reply_counts");
    }
    return NULL;
}

static const char *disconnect(struct action *action)
{
    const char *reason = field_text_or(action->args, "reason", "refresh_requested");
    json_object_set_new(
        action->result, "sent",
        json_boolean(sockets_disconnect(action->world, reason, control_replica(action))));
    return NULL;
}

static const char *set_clock(struct action *action)
{
    struct world *world = action->world;
    int64_t target = field_number(action->args, "now", -1);
    if (target > FURTHEST_SECOND) {
        return "that time is too far ahead";
    }
    /* The offset is in whole seconds, so 23:59:59 lasts only what is left of the real second. */
    int64_t fraction = world_real_microseconds() % MICROSECONDS;
    if (target % 60 == 59 && fraction > MICROSECONDS / 10) {
        world_sleep(world, (MICROSECONDS - fraction) / 1000 + 1);
    }
    if (target >= 0 && !world_set_clock(world, target - world_real_microseconds() / MICROSECONDS)) {
        return "the clock file cannot be written";
    }
    json_object_set_new(action->result, "now",
                        json_integer(world_game_microseconds(world) / MICROSECONDS));
    return NULL;
}

static const char *tick(struct action *action)
{
    json_object_update_new(action->result, events_tick(action->world, control_replica(action)));
    return NULL;
}

static int64_t pending_at(struct world *world, size_t replica)
{
    json_t *outcome = events_health(world, (int64_t)replica);
    json_t *health = json_loads(field_text(outcome, "body"), 0, NULL);
    int64_t status = field_number(outcome, "status", 0);
    int64_t pending = status == 200 ? field_number(health, "pending", 1) : 1;
    json_decref(health);
    json_decref(outcome);
    return status == 0 ? -1 : pending;
}

/* The most that any replica has pending, or -1 when none answers. */
static int64_t pending_work(struct world *world)
{
    int64_t most = -1;
    for (size_t i = 0; most <= 0 && i < json_array_size(world->servers); i++) {
        int64_t pending = pending_at(world, i);
        most = pending > most ? pending : most;
    }
    return most;
}

static const char *settle(struct action *action)
{
    int64_t deadline = world_real_microseconds() +
                       field_number(action->args, "seconds", SETTLE_SECONDS) * MICROSECONDS;
    int64_t pause = SETTLE_FIRST_MILLISECONDS;
    for (int64_t pending; (pending = pending_work(action->world)) != 0;) {
        if (pending < 0) {
            return "the server does not answer";
        }
        if (world_real_microseconds() > deadline || !world_sleep(action->world, pause)) {
            return "the server still has work pending";
        }
        pause += pause < SETTLE_LONGEST_MILLISECONDS;
    }
    return NULL;
}

static void list_since(const struct action *action, const json_t *list)
{
    json_t *entries = json_array();
    size_t size = json_array_size(list);
    int64_t since = field_number(action->args, "since", 0);
    for (size_t i = since < 0 ? size : (size_t)since; i < size; i++) {
        json_array_append(entries, json_array_get(list, i));
    }
    json_object_set_new(action->result, "entries", entries);
    json_object_set_new(action->result, "last", json_integer((json_int_t)size));
}

static const char *journal(struct action *action)
{
    list_since(action, action->world->journal);
    return NULL;
}

static const char *calls(struct action *action)
{
    list_since(action, action->world->calls);
    return NULL;
}

static const char *directory(struct action *action)
{
    json_t *names = json_object();
    json_t *channels = json_object_get(action->team, "channels");
    for (void *at = json_object_iter(channels); at; at = json_object_iter_next(channels, at)) {
        field_set_text(names, json_object_iter_key(at),
                       field_text(json_object_iter_value(at), "name"));
    }
    json_object_set_new(action->result, "channels", names);
    field_copy(action->result, action->team, "users");
    return NULL;
}

static const char *scopes(struct action *action)
{
    json_object_set_new(action->result, "scopes", methods_all_scopes());
    json_object_set_new(action->result, "methods", methods_scope_table());
    return NULL;
}

static const char *add_fault(struct action *action)
{
    return faults_add(action->world, action->args);
}

static const char *clear_faults(struct action *action)
{
    json_array_clear(action->world->faults);
    return NULL;
}

enum {
    NEEDS_CHANNEL = 1,
    NEEDS_USER = 2,
    NEEDS_BOTH = NEEDS_CHANNEL | NEEDS_USER
};

static const struct entry {
    const char *name;
    unsigned needs;
    const char *(*run)(struct action *action);
} actions[] = {
    {"say", NEEDS_BOTH, people_say},
    {"edit", NEEDS_CHANNEL, people_edit},
    {"delete", NEEDS_CHANNEL, people_delete},
    {"home", NEEDS_USER, people_open_home},
    {"command", NEEDS_BOTH, interact_command},
    {"press", NEEDS_USER, interact_press},
    {"submit", NEEDS_USER, interact_submit},
    {"close", NEEDS_USER, interact_close},
    {"team", 0, workspace_team},
    {"user", 0, workspace_user},
    {"channel", 0, workspace_channel},
    {"invite", NEEDS_BOTH, workspace_invite},
    {"kick", NEEDS_BOTH, workspace_kick},
    {"archive", NEEDS_BOTH, workspace_archive},
    {"unarchive", NEEDS_BOTH, workspace_unarchive},
    {"change_channel_id", NEEDS_CHANNEL, workspace_change_channel_id},
    {"revoke", 0, workspace_revoke},
    {"uninstall", 0, workspace_uninstall},
    {"emit", NEEDS_CHANNEL, emit},
    {"deliver", 0, deliver},
    {"configure", 0, configure},
    {"disconnect", 0, disconnect},
    {"clock", 0, set_clock},
    {"tick", 0, tick},
    {"settle", 0, settle},
    {"journal", 0, journal},
    {"calls", 0, calls},
    {"directory", 0, directory},
    {"scopes", 0, scopes},
    {"fault", 0, add_fault},
    {"clear_faults", 0, clear_faults},
};

static const char *run(struct action *action, const struct entry *entry)
{
    const json_t *args = action->args;
    const char *team = field_text_or(args, "team", DEFAULT_TEAM);
    action->team = entry->run == workspace_team ? world_ensure_team(action->world, team)
                                                : json_object_get(action->world->teams, team);
    if (!action->team) {
        return "there is no such workspace";
    }
    if (!text_lists("now,held,never", field_text_or(args, "delivery", "now"))) {
        return "delivery is now, held or never";
    }
    if (entry->needs & NEEDS_CHANNEL) {
        action->channel = world_channel(action->team, field_text_or(args, "channel", "CWORDLE"));
        if (!action->channel) {
            return "there is no such channel";
        }
    }
    if (entry->needs & NEEDS_USER) {
        action->user = world_user(action->team, field_text_or(args, "user", "UALICE"));
        if (!action->user) {
            return "there is no such user";
        }
    }
    return entry->run(action);
}

void control_serve(struct world *world, const struct request *request, struct reply *reply)
{
    struct action action = {
        .world = world,
        .args = request->size > 0 ? json_loadb(request->body, request->size, 0, NULL)
                                  : json_incref(request->query),
        .result = json_object(),
    };
    const char *error =
        json_is_object(action.args) ? "there is no such action" : "the body must be a JSON object";
    for (size_t i = 0; json_is_object(action.args) && i < COUNT_OF(actions); i++) {
        if (strcmp(actions[i].name, request->path) == 0) {
            error = run(&action, &actions[i]);
        }
    }
    if (error) {
        field_set_text(action.result, "error", error);
    }
    http_reply_json(reply, error ? 400 : 200, action.result);
    json_decref(action.args);
}
