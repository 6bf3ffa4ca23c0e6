#include "server/features/install/installation.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/calendar.h"
#include "db/workspaces/installations.h"
#include "server/base/clock.h"
#include "server/base/form.h"
#include "server/base/log.h"
#include "server/base/url.h"
#include "server/base/workers.h"
#include "server/features/install/page.h"
#include "server/features/install/state.h"
#include "server/slack/client.h"
#include "server/slack/fields.h"

enum {
    TRANSACTION_MS = 3000,
    EXCHANGE_MS = 5000,
};

enum setback {
    SETBACK_CANCELLED,
    SETBACK_STATE,
    SETBACK_SPENT,
    SETBACK_REFUSED,
    SETBACK_NO_ANSWER,
    SETBACK_ORGANISATION,
    SETBACK_DATABASE,
    SETBACK_ERASING,
};

static const struct {
    unsigned status;
    const char *title;
    const char *text;
} SETBACKS[] = {
    [SETBACK_CANCELLED] = {MHD_HTTP_OK, "Wordle Golf was not added",
                           "The request was cancelled, and nothing in your workspace has changed. "
                           "If apps need approval there, ask an admin first."},
    [SETBACK_STATE] = {MHD_HTTP_BAD_REQUEST, "This link has expired",
                       "Adding the app must be finished within ten minutes, in the browser where "
                       "it began, with cookies allowed."},
    [SETBACK_SPENT] = {MHD_HTTP_BAD_REQUEST, "This link has been used",
                       "It works only once. If Wordle Golf is in your workspace already, there is "
                       "nothing more to do."},
    [SETBACK_REFUSED] = {MHD_HTTP_BAD_REQUEST, "Slack did not add Wordle Golf",
                         "Slack refused the request. If that happens again, tell whoever runs this "
                         "server."},
    [SETBACK_NO_ANSWER] =
        {MHD_HTTP_BAD_GATEWAY, "Slack did not answer",
         "Wordle Golf could not finish setting up. Please try again in a moment."},
    [SETBACK_ORGANISATION] = {MHD_HTTP_BAD_REQUEST, "Please choose one workspace",
                              "Wordle Golf is added to one workspace at a time, not to a whole "
                              "organisation."},
    [SETBACK_DATABASE] = {MHD_HTTP_SERVICE_UNAVAILABLE, "Wordle Golf could not be set up",
                          "This server cannot reach its database just now. Please try again in a "
                          "moment."},
    [SETBACK_ERASING] = {MHD_HTTP_SERVICE_UNAVAILABLE, "Please try again in a few minutes",
                         "This workspace removed Wordle Golf over 30 days ago, and its old scores "
                         "are being erased just now."},
};

static const struct installer *installer_of(const struct request *request)
{
    return request_context(request);
}

/* `reason` may be NULL. */
static void show_setback(struct request *request, enum setback setback, const char *reason)
{
    struct buffer link = {0};
    struct buffer note = {0};
    buffer_printf(&link, "%s/slack/install", installer_of(request)->config->public_url);
    if (reason != NULL) {
        buffer_printf(&note, "Reason: %s", reason);
    }
    page_answer(request, &(struct page){
                             .status = SETBACKS[setback].status,
                             .title = SETBACKS[setback].title,
                             .text = SETBACKS[setback].text,
                             .button = "Start again",
                             .link = link.bytes,
                             .note = note.bytes,
                         });
    buffer_release(&link);
    buffer_release(&note);
}

/* False, once the request is answered, in one-workspace mode. */
static bool offers_installing(struct request *request)
{
    if (installer_of(request)->config->many_workspaces) {
        return true;
    }
    page_answer(request, &(struct page){
                             .status = MHD_HTTP_NOT_FOUND,
                             .title = "This server plays in one workspace",
                             .text = "It has not been set up to be added to others.",
                         });
    return false;
}

/* The prefix keeps a neighbouring domain from planting the cookie, and needs HTTPS. */
static const char *cookie_name(const struct config *config)
{
    return url_is_https(config->public_url) ? "__Host-wordle-golf-install" : "wordle-golf-install";
}

/* The fields that the consent page and the exchange must agree on. */
static json_t *client_fields(const struct config *config)
{
    return json_pack("{s:s, s:s+}", "client_id", config->client_id, "redirect_uri",
                     config->public_url, "/slack/oauth_redirect");
}

/* The consent page is on the API's origin, be that Slack's or the sandbox's. */
static void write_consent_url(struct buffer *url, const struct installer *installer,
                              const char *state)
{
    const struct config *config = installer->config;
    struct buffer scope = {0};
    const json_t *scopes = installer->scopes;
    for (size_t i = 0; i < json_array_size(scopes); i++) {
        buffer_printf(&scope, "%s%s", i > 0 ? "," : "",
                      json_string_value(json_array_get(scopes, i)));
    }
    json_t *fields = client_fields(config);
    json_set_text(fields, "scope", buffer_text(&scope));
    json_set_text(fields, "state", state);
    struct buffer query = {0};
    form_write(&query, fields);
    buffer_printf(url, "%.*s/oauth/v2/authorize?%s", (int)url_origin_length(config->api_url),
                  config->api_url, buffer_text(&query));
    buffer_release(&query);
    json_decref(fields);
    buffer_release(&scope);
}

void oauth_handle_install(struct request *request)
{
    if (!offers_installing(request)) {
        return;
    }
    const struct installer *installer = installer_of(request);
    const char *name = cookie_name(installer->config);
    struct browser_secret browser = state_browser_secret(request_cookie(request, name));
    struct state state =
        state_new(installer->config->client_secret, &browser, config_now(installer->config));
    struct buffer link = {0};
    struct buffer cookie = {0};
    write_consent_url(&link, installer, state.text);
    buffer_printf(&cookie, "%s=%s; Max-Age=%d; Path=/; HttpOnly; SameSite=Lax%s", name,
                  browser.text, STATE_LIFE_SECONDS,
                  url_is_https(installer->config->public_url) ? "; Secure" : "");
    page_answer(request,
                &(struct page){
                    .status = MHD_HTTP_OK,
                    .title = "Wordle Golf",
                    .text = "Turn your team's daily Wordle shares into rounds of golf.",
                    .shows_steps = true,
                    .button = "Add to Slack",
                    .link = link.bytes,
                    .note = "The bot reads only channels it is invited to, and keeps scores, never "
                            "chat. Remove it, and your data is erased after 30 days.",
                    .cookie = cookie.bytes,
                });
    buffer_release(&link);
    buffer_release(&cookie);
}

struct redemption {
    int64_t now;
    const char *state;
    bool fresh;
    const char *team;
    struct buffer sealed;
    bool saved;
};

static void spend_state(struct db *db, void *context)
{
    struct redemption *redemption = context;
    redemption->fresh = db_state_spend(db, redemption->state,
                                       redemption->now + STATE_LIFE_SECONDS * INSTANT_SECOND);
}

static void save_installation(struct db *db, void *context)
{
    struct redemption *redemption = context;
    redemption->saved =
        installation_begin(db, redemption->team, buffer_text(&redemption->sealed), redemption->now);
}

static bool commit(const struct installer *installer, db_body *body, struct redemption *redemption)
{
    redemption->now = config_now(installer->config);
    return db_transact(installer->pool, clock_steady_ms() + TRANSACTION_MS, body, redemption) ==
           DB_OK;
}

static void show_success(struct request *request, const json_t *team)
{
    const char *name = json_text_at(team, "name");
    struct buffer text = {0};
    struct buffer link = {0};
    buffer_printf(&text, "Wordle Golf is now in %s.", name != NULL ? name : "your workspace");
    buffer_printf(&link, "https://app.slack.com/client/%s", slack_id_at(team, "id"));
    page_answer(request, &(struct page){
                             .status = MHD_HTTP_OK,
                             .title = "Ready to tee off",
                             .text = text.bytes,
                             .shows_steps = true,
                             .button = "Open Slack",
                             .link = link.bytes,
                             .note = "In Slack, /wordle help lists what else it can do.",
                         });
    buffer_release(&text);
    buffer_release(&link);
}

static void accept_grant(struct request *request, const json_t *grant)
{
    const struct installer *installer = installer_of(request);
    const json_t *team = json_object_get(grant, "team");
    const char *token = json_text_at(grant, "access_token");
    struct redemption redemption = {.team = slack_id_at(team, "id")};
    if (json_true_at(grant, "is_enterprise_install")) {
        show_setback(request, SETBACK_ORGANISATION, NULL);
    } else if (json_object_get(grant, "expires_in") != NULL) {
        log_error("cannot install: the Slack app has token rotation on, which is not supported");
        show_setback(request, SETBACK_REFUSED, "the app has token rotation turned on");
    } else if (redemption.team == NULL || token == NULL ||
               !seal_close(&installer->config->token_key, redemption.team, token,
                           &redemption.sealed)) {
        show_setback(request, SETBACK_NO_ANSWER, "the answer has no workspace or no usable token");
    } else if (!commit(installer, save_installation, &redemption)) {
        show_setback(request, SETBACK_DATABASE, NULL);
    } else if (!redemption.saved) {
        show_setback(request, SETBACK_ERASING, NULL);
    } else {
        log_info("%s added the app", redemption.team);
        show_success(request, team);
    }
    buffer_release(&redemption.sealed);
}

/* A code on its way to Slack. No worker waits for the answer. */
struct exchange {
    struct request *request;
    struct slack_call call;
};

static void finish_exchange(void *context)
{
    struct exchange *exchange = context;
    struct slack_call *call = &exchange->call;
    slack_call_conclude(call);
    if (call->ending == SLACK_OK) {
        accept_grant(exchange->request, call->reply);
    } else {
        bool refused = call->ending == SLACK_REFUSED || call->ending == SLACK_TOKEN_DEAD;
        log_warning("cannot install: oauth.v2.access: %s", call->error);
        show_setback(exchange->request, refused ? SETBACK_REFUSED : SETBACK_NO_ANSWER, call->error);
    }
    slack_call_release(call);
    free(exchange);
}

static void on_exchange_ended(void *context)
{
    struct exchange *exchange = context;
    workers_resume(installer_of(exchange->request)->workers, TASK_OF_NOBODY, finish_exchange,
                   exchange);
}

static void exchange_code(struct request *request)
{
    const struct installer *installer = installer_of(request);
    struct exchange *exchange = memory_new(1, sizeof *exchange);
    json_t *args = client_fields(installer->config);
    json_set_text(args, "client_secret", installer->config->client_secret);
    json_set_text(args, "code", request_query(request, "code"));
    *exchange = (struct exchange){
        request, {.method = "oauth.v2.access", .args = args, .timeout_ms = EXCHANGE_MS}};
    slack_client_send(installer->slack, &exchange->call, on_exchange_ended, exchange);
}

static void redeem(struct request *request)
{
    struct redemption redemption = {.state = request_query(request, "state")};
    if (!commit(installer_of(request), spend_state, &redemption)) {
        show_setback(request, SETBACK_DATABASE, NULL);
    } else if (!redemption.fresh) {
        show_setback(request, SETBACK_SPENT, NULL);
    } else {
        exchange_code(request);
    }
}

void oauth_handle_redirect(struct request *request)
{
    if (!offers_installing(request)) {
        return;
    }
    const struct installer *installer = installer_of(request);
    const char *error = request_query(request, "error");
    const char *state = request_query(request, "state");
    const char *cookie = request_cookie(request, cookie_name(installer->config));
    /* NULL without a code, or with one that is not UTF-8. */
    json_t *code = json_string(request_query(request, "code"));
    if (error != NULL && strcmp(error, "access_denied") == 0) {
        show_setback(request, SETBACK_CANCELLED, NULL);
    } else if (!state_is_valid(installer->config->client_secret, cookie, state,
                               config_now(installer->config))) {
        show_setback(request, SETBACK_STATE, NULL);
    } else if (code == NULL) {
        show_setback(request, SETBACK_REFUSED, "Slack sent no code");
    } else {
        request_hand_over(request, installer->workers, redeem);
    }
    json_decref(code);
}
