#include "server/app/manifest.h"

#include <string.h>

#include "server/inbound/feature.h"

/* The second scope, if any, is the one for private channels. */
struct need {
    const char *name;
    const char *scopes[2];
};

/* Every Web API method that the server calls. A test holds this table to the code. */
static const struct need METHODS[] = {
    {"apps.connections.open", {NULL}},
    {"auth.test", {NULL}},
    {"chat.postEphemeral", {"chat:write"}},
    {"chat.postMessage", {"chat:write"}},
    {"chat.update", {"chat:write"}},
    {"conversations.history", {"channels:history", "groups:history"}},
    {"conversations.info", {"channels:read", "groups:read"}},
    {"conversations.members", {"channels:read", "groups:read"}},
    {"conversations.replies", {"channels:history", "groups:history"}},
    {"files.completeUploadExternal", {"files:write"}},
    {"files.getUploadURLExternal", {"files:write"}},
    {"files.info", {"files:read"}},
    {"oauth.v2.access", {NULL}},
    {"reactions.add", {"reactions:write"}},
    {"users.info", {"users:read"}},
    {"views.open", {NULL}},
    {"views.publish", {NULL}},
    {"views.update", {NULL}},
};

/* What Slack wants before it sends an event. The features say which events we take. */
static const struct need EVENTS[] = {
    {"app_home_opened", {NULL}},
    {"app_uninstalled", {NULL}},
    {"channel_archive", {"channels:read"}},
    {"channel_id_changed", {"channels:read", "groups:read"}},
    {"channel_left", {"channels:read"}},
    {"channel_unarchive", {"channels:read"}},
    {"group_archive", {"groups:read"}},
    {"group_left", {"groups:read"}},
    {"group_unarchive", {"groups:read"}},
    {"member_joined_channel", {"channels:read", "groups:read"}},
    {"member_left_channel", {"channels:read", "groups:read"}},
    {"message.channels", {"channels:history"}},
    {"message.groups", {"groups:history"}},
    {"message.im", {"im:history"}},
    {"tokens_revoked", {NULL}},
    {"user_change", {"users:read"}},
};

/* Keeps the array sorted, with each name once. */
static void add_name(json_t *names, const char *name)
{
    size_t at = 0;
    int order = 1;
    while (at < json_array_size(names) &&
           (order = strcmp(name, json_string_value(json_array_get(names, at)))) > 0) {
        at++;
    }
    if (order != 0) {
        json_array_insert_new(names, at, json_string(name));
    }
}

static void add_scopes(json_t *scopes, const struct need *need)
{
    for (size_t i = 0; i < sizeof need->scopes / sizeof *need->scopes; i++) {
        if (need->scopes[i] != NULL) {
            add_name(scopes, need->scopes[i]);
        }
    }
}

static json_t *bot_events(void)
{
    json_t *events = json_pack("[s, s, s]", "message.channels", "message.groups", "message.im");
    for (const struct feature *const *feature = features(); *feature != NULL; feature++) {
        for (const struct event_type *type = (*feature)->events; type != NULL && type->name != NULL;
             type++) {
            if (strcmp(type->name, "message") != 0) {
                add_name(events, type->name);
            }
        }
    }
    return events;
}

json_t *manifest_scopes(void)
{
    json_t *scopes = json_pack("[s]", "commands");
    for (size_t i = 0; i < sizeof METHODS / sizeof *METHODS; i++) {
        add_scopes(scopes, &METHODS[i]);
    }
    json_t *events = bot_events();
    for (size_t taken = 0; taken < json_array_size(events); taken++) {
        for (size_t i = 0; i < sizeof EVENTS / sizeof *EVENTS; i++) {
            if (strcmp(EVENTS[i].name, json_string_value(json_array_get(events, taken))) == 0) {
                add_scopes(scopes, &EVENTS[i]);
            }
        }
    }
    json_decref(events);
    return scopes;
}

static json_t *surfaces(json_t *endpoint)
{
    json_t *bot = json_pack("{s:s, s:b}", "display_name", "wordle", "always_online", true);
    json_t *home = json_pack("{s:b, s:b, s:b}", "home_tab_enabled", true, "messages_tab_enabled",
                             true, "messages_tab_read_only_enabled", false);
    json_t *command = json_pack("{s:s, s:O*, s:s, s:s, s:b}", "command", "/wordle", "url", endpoint,
                                "description", "Standings, statistics, settings and rooms",
                                "usage_hint", "help", "should_escape", true);
    return json_pack("{s:o, s:o, s:[o]}", "bot_user", bot, "app_home", home, "slash_commands",
                     command);
}

static json_t *settings(json_t *endpoint)
{
    json_t *events = json_pack("{s:O*, s:o}", "request_url", endpoint, "bot_events", bot_events());
    json_t *interactivity = json_pack("{s:b, s:O*}", "is_enabled", true, "request_url", endpoint);
    return json_pack("{s:o, s:o, s:b, s:b, s:b}", "event_subscriptions", events, "interactivity",
                     interactivity, "org_deploy_enabled", false, "socket_mode_enabled",
                     endpoint == NULL, "token_rotation_enabled", false);
}

json_t *manifest_new(const char *url)
{
    json_t *endpoint = url != NULL ? json_sprintf("%s/slack/events", url) : NULL;
    json_t *redirects = url != NULL ? json_pack("[s+]", url, "/slack/oauth_redirect") : NULL;
    json_t *display = json_pack("{s:s, s:s, s:s}", "name", "Wordle Golf", "description",
                                "Turns a channel's daily Wordle shares into rounds of golf.",
                                "background_color", "#1d5c3b");
    json_t *oauth = json_pack("{s:o*, s:{s:o}}", "redirect_urls", redirects, "scopes", "bot",
                              manifest_scopes());
    json_t *manifest =
        json_pack("{s:o, s:o, s:o, s:o}", "display_information", display, "features",
                  surfaces(endpoint), "oauth_config", oauth, "settings", settings(endpoint));
    json_decref(endpoint);
    return manifest;
}
