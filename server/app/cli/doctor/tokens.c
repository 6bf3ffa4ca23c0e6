#include <stdio.h>
#include <string.h>

#include "server/app/cli/doctor/doctor.h"
#include "server/app/manifest.h"
#include "server/slack/client.h"
#include "server/slack/fields.h"
#include "server/slack/tokens.h"

enum {
    TOKENS_ASKED_MAX = 20, /* the oldest, which are the likeliest to lack a scope */
    TEAMS_NAMED_MAX = 5,
};

static bool lists(const char *list, const char *name)
{
    while (*list != '\0') {
        size_t length = strcspn(list, ", ");
        if (length == strlen(name) && strncmp(list, name, length) == 0) {
            return true;
        }
        list += length + strspn(list + length, ", ");
    }
    return false;
}

static void check_scopes(struct doctor *doctor, const char *team, const char *granted)
{
    struct buffer missing = {0};
    json_t *scopes = manifest_scopes();
    for (size_t i = 0; i < json_array_size(scopes); i++) {
        const char *scope = json_string_value(json_array_get(scopes, i));
        if (!lists(granted, scope) && strcmp(scope, MANIFEST_DIRECT_SCOPE) != 0) {
            buffer_printf(&missing, "%s%s", missing.length > 0 ? ", " : "", scope);
        }
    }
    if (granted[0] == '\0') {
        doctor_say("ok", "token", "works in %s", team);
        doctor_say("skip", "scopes", "the answer had no X-OAuth-Scopes header to check them by");
    } else if (missing.length == 0 && !lists(granted, MANIFEST_DIRECT_SCOPE)) {
        doctor_say("ok", "token",
                   "works in %s, but without " MANIFEST_DIRECT_SCOPE
                   " the bot hears no direct messages. "
                   "For those, update the app from `wordle-golf manifest` and install it again.",
                   team);
    } else if (missing.length == 0) {
        doctor_say("ok", "token", "works in %s, with all %zu scopes", team,
                   json_array_size(scopes));
    } else {
        doctor_fail(
            doctor, "scopes",
            "the token of %s lacks %s\nUpdate the app with the output of `wordle-golf manifest`, "
            "then install it to the workspace again.",
            team, buffer_text(&missing));
    }
    json_decref(scopes);
    buffer_release(&missing);
}

/* `name` says which token it is. Sets `team` if Slack takes it. False if Slack is out of reach. */
static bool check_token(struct doctor *doctor, const char *name, const char *token,
                        const char *renewal, char team[SLACK_ID_SIZE])
{
    struct buffer scopes = {0};
    struct slack_call call = {.method = "auth.test", .args = json_object(), .scopes = &scopes};
    buffer_add(&call.token, token);
    struct slack_client *client = slack_client_start(&doctor->config);
    slack_client_call(client, &call);
    slack_client_stop(client);

    const char *id = slack_id_at(call.reply, "team_id");
    bool refused = call.ending == SLACK_TOKEN_DEAD || call.ending == SLACK_REFUSED;
    bool answered = refused || call.ending == SLACK_OK;
    if (!answered) {
        doctor_fail(
            doctor, "token",
            "cannot ask Slack about %s: %s\nCheck that this host can reach SLACK_API_URL, through "
            "https_proxy if need be.",
            name, call.error);
    } else if (refused) {
        doctor_fail(doctor, "token", "Slack refuses %s: %s\n%s", name, call.error, renewal);
    } else if (id == NULL || json_text_at(call.reply, "bot_id") == NULL) {
        doctor_fail(doctor, "token", "%s is not a bot's token\n%s", name, renewal);
    } else {
        snprintf(team, SLACK_ID_SIZE, "%s", id);
        check_scopes(doctor, team, buffer_text(&scopes));
    }
    slack_call_release(&call);
    buffer_release(&scopes);
    return answered;
}

/* "T1, T2, T3, T4, T5 and 7 more" */
static void name_teams(struct buffer *text, json_t *teams)
{
    size_t named = 0;
    for (void *at = json_object_iter(teams); at != NULL && named < TEAMS_NAMED_MAX;
         at = json_object_iter_next(teams, at)) {
        buffer_printf(text, "%s%s", named++ > 0 ? ", " : "", json_object_iter_key(at));
    }
    if (named < json_object_size(teams)) {
        buffer_printf(text, " and %zu more", json_object_size(teams) - named);
    }
}

static void fail_for_teams(struct doctor *doctor, json_t *teams, const char *problem,
                           const char *remedy)
{
    if (json_object_size(teams) > 0) {
        struct buffer names = {0};
        name_teams(&names, teams);
        doctor_fail(doctor, "token", "%s %s\n%s", problem, buffer_text(&names), remedy);
        buffer_release(&names);
    }
}

static void check_installations(struct doctor *doctor)
{
    static const char RENEWAL[] = "Someone in the workspace must add the app at /slack/install.";
    json_t *tokens = doctor->sealed_tokens;
    json_t *locked = json_object();
    size_t opened = 0;
    size_t outdated = 0;
    bool reachable = true;
    for (void *at = json_object_iter(tokens); at != NULL; at = json_object_iter_next(tokens, at)) {
        const char *team = json_object_iter_key(at);
        struct buffer token = {0};
        enum token_key key = tokens_open(&doctor->config, team, json_text_at(tokens, team), &token);
        outdated += key == TOKEN_KEY_PREVIOUS;
        if (key == TOKEN_KEY_UNKNOWN) {
            json_object_set_new(locked, team, json_true());
        } else if (opened++ < TOKENS_ASKED_MAX && reachable) {
            char name[sizeof "the token of " + SLACK_ID_SIZE];
            snprintf(name, sizeof name, "the token of %s", team);
            reachable =
                check_token(doctor, name, buffer_text(&token), RENEWAL, (char[SLACK_ID_SIZE]){0});
        }
        json_object_del(doctor->playing_teams, team);
        buffer_release(&token);
    }
    if (opened > TOKENS_ASKED_MAX) {
        doctor_say("ok", "token", "%zu more open with the key; Slack was not asked about them",
                   opened - TOKENS_ASKED_MAX);
    } else if (json_object_size(tokens) == 0) {
        doctor_say("skip", "token",
                   "no workspace has added the app yet: /slack/install is the page for that");
    }
    if (outdated > 0) {
        doctor_say("note", "token",
                   "WORDLE_GOLF_TOKEN_KEY_PREVIOUS is still needed for %zu of them\nRun "
                   "`wordle-golf reseal` before you unset it.",
                   outdated);
    }
    fail_for_teams(doctor, locked, "WORDLE_GOLF_TOKEN_KEY does not open the token of",
                   "Put the earlier key back. If it is lost, they must add the app again at "
                   "/slack/install; their scores are kept.");
    fail_for_teams(doctor, doctor->playing_teams, "there are scores but no token for", RENEWAL);
    json_decref(locked);
}

void doctor_check_tokens(struct doctor *doctor)
{
    const struct config *config = &doctor->config;
    char team[SLACK_ID_SIZE] = "";
    bool can_open = config->token_key_text != NULL && doctor->has_records;
    if (config->api_url == NULL || (config->bot_token == NULL && !can_open)) {
        doctor_say("skip", "token", "needs the above put right");
        return;
    }
    if (config->bot_token != NULL) {
        check_token(doctor, "SLACK_BOT_TOKEN", config->bot_token,
                    config->many_workspaces
                        ? "Unset it: with many workspaces, tokens are in the database."
                        : "Install the app to the workspace, and set SLACK_BOT_TOKEN to the Bot "
                          "User OAuth Token (xoxb-...) on its OAuth & Permissions page.",
                    team);
        json_object_del(doctor->playing_teams, team);
    }
    if (can_open) {
        check_installations(doctor);
    } else if (!config->many_workspaces && team[0] != '\0') {
        fail_for_teams(doctor, doctor->playing_teams,
                       "SLACK_BOT_TOKEN cannot speak for the channels of",
                       "Use that workspace's token, another database, or the settings for many "
                       "workspaces.");
    }
}
