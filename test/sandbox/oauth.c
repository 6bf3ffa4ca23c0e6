/* "Add to Slack": the consent page and the exchange of its code for a token. */
#include "test/sandbox/client.h"
#include "test/sandbox/methods.h"

#include <openssl/evp.h>
#include <stdlib.h>
#include <string.h>

enum {
    CODE_LIFE_SECONDS = 10 * 60
};

static void write_html(FILE *out, const char *text)
{
    for (; *text; text++) {
        if (strchr("&<>\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

void oauth_serve_page(struct world *world, const struct request *request, struct reply *reply)
{
    const json_t *query = request->query;
    const char *redirect = field_text(query, "redirect_uri");
    if (!field_is(query, "client_id", world->settings.client_id) || !field_has(query, "scope") ||
        !(text_starts(redirect, "https://") || client_is_loopback(redirect)) ||
        strchr(redirect, '#')) {
        http_reply(reply, 400, "text/plain", "bad client_id, scope or redirect_uri\n");
        return;
    }
    struct text page;
    FILE *out = text_open(&page);
    fputs("<!doctype html><html lang=en><title>Sandbox: add Wordle Golf</title>"
          "<h1>Wordle Golf asks for access</h1><p>",
          out);
    write_html(out, field_text(query, "scope"));
    fprintf(out,
            "</p><form action=/oauth/v2/choice><input type=hidden name=request value=\"%s\">"
            "<label>Workspace <input name=team value=\"",
            world_issue(world, "authorization", json_copy(request->query)));
    write_html(out, field_text_or(query, "team", DEFAULT_TEAM));
    fputs("\"></label> <button id=allow name=choice value=allow>Allow</button> "
          "<button id=cancel name=choice value=cancel>Cancel</button></form></html>",
          out);
    char *html = text_close(&page);
    http_reply(reply, 200, "text/html; charset=utf-8", html);
    free(html);
}

void oauth_serve_choice(struct world *world, const struct request *request, struct reply *reply)
{
    json_t *asked = world_ticket(world, "authorization", field_text(request->query, "request"));
    if (!asked) {
        return;
    }
    json_t *answer = json_object();
    if (field_is(request->query, "choice", "allow")) {
        json_t *code = json_copy(asked);
        field_set_text(code, "team", field_text_or(request->query, "team", DEFAULT_TEAM));
        field_set_text(answer, "code", world_issue(world, "code", code));
    } else {
        field_set_text(answer, "error", "access_denied");
    }
    field_copy(answer, asked, "state");
    char *query = form_encode(answer);
    const char *redirect = field_text(asked, "redirect_uri");
    json_object_set_new(reply->headers, "Location",
                        json_sprintf("%s%c%s", redirect, strchr(redirect, '?') ? '&' : '?', query));
    http_reply(reply, 302, "text/plain", "");
    free(query);
    json_decref(answer);
}

static bool knows_client(const struct call *call)
{
    const struct world_settings *settings = &call->world->settings;
    const char *header = call->request->authorization;
    if (!text_starts(header, "Basic ")) {
        return field_is(call->args, "client_id", settings->client_id) &&
               field_is(call->args, "client_secret", settings->client_secret);
    }
    char *pair = text_format("%s:%s", settings->client_id, settings->client_secret);
    unsigned char *encoded = malloc(EVP_ENCODE_LENGTH(strlen(pair)));
    bool known = encoded &&
                 EVP_EncodeBlock(encoded, (const unsigned char *)pair, (int)strlen(pair)) > 0 &&
                 strcmp(header + strlen("Basic "), (const char *)encoded) == 0;
    free(encoded);
    free(pair);
    return known;
}

const char *oauth_access(struct call *call)
{
    struct world *world = call->world;
    json_t *code = world_ticket(world, "code", field_text(call->args, "code"));
    if (!knows_client(call)) {
        return "bad_client_secret";
    }
    if (!code || field_flag(code, "used") || world_ticket_expired(code, CODE_LIFE_SECONDS)) {
        return "invalid_code";
    }
    if (!field_is(call->args, "redirect_uri", field_text(code, "redirect_uri"))) {
        return "bad_redirect_uri";
    }
    json_object_set_new(code, "used", json_true());
    json_t *team = world_ensure_team(world, field_text(code, "team"));
    json_t *token = world_new_id(world, "xoxb-");
    world_install(world, team, json_string_value(token));
    field_set_text(team, "scopes", field_text(code, "scope"));
    json_object_update_new(
        call->result,
        json_pack("{so ss ss ss ss s{ss ss} sn sb s{ss}}", "access_token", token, "token_type",
                  "bot", "scope", field_text(team, "scopes"), "bot_user_id",
                  field_text(team, "bot_user"), "app_id", APP_ID, "team", "id",
                  field_text(team, "id"), "name", field_text(team, "name"), "enterprise",
                  "is_enterprise_install", false, "authed_user", "id", "UALICE"));
    json_object_update(call->result, json_object_get(team, "grant"));
    return NULL;
}
